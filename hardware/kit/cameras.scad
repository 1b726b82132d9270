// How high each camera sits, and where the lamp goes. Millimetres and degrees.

// Name, and the angle that it sees across its picture's short side.
cameras = [["module-3", 41], ["module-3-wide", 67], ["module-2", 48.8], ["webcam", 43]];

// Any lower, and hands hit the camera while dice show their sides.
headroom = 220;
// Seen beyond the tray on each side, so that aiming is not fussy.
view_margin = 20;

function view_angle(camera) =
    let (found = [for (known = cameras) if (known[0] == camera) known[1]])
    assert(len(found) == 1, str("camera must be one of ", [for (known = cameras) known[0]]))
    found[0];

// From the tray's floor to the lens, in whole half centimetres.
function lens_height(camera, tray_width) =
    max(headroom, 5 * ceil((tray_width / 2 + view_margin) / tan(view_angle(camera) / 2) / 5));

// From the middle of the tray to the lamp, across and up. Glossy dice mirror a lamp that is any
// nearer into the lens. This one's reflection falls just outside the tray.
function lamp_place(camera, tray_width) = [tray_width + 10, lens_height(camera, tray_width) - 70];

// A frosted light bar, facing the tray, for the pictures.
module light_bar() rotate([0, 38, 0]) cube([20, 200, 10], center = true);

// Three dice, for the pictures.
module dice() {
    for (die = [[-30, -35, 20], [25, 10, 55], [-10, 50, 80]])
        translate([die[0], die[1], 0]) rotate(die[2]) {
            color("white") translate([-8, -8, 0]) cube(16);
            color("black") for (pip = [-4.5, 0, 4.5]) translate([pip, pip, 16]) cylinder(d = 3, h = 0.2);
        }
}
