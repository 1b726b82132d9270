// The printed stand: tray, box and camera arm bolt into one rigid piece. Millimetres.
//   openscad -D 'part="tray"' -D 'camera="module-2"' -o tray.stl stand.scad
use <cameras.scad>

/* [What to make] */
part = "assembly"; // [assembly, tray, box, lid, post, arm]
camera = "module-3"; // [module-3, module-3-wide, module-2, webcam]

/* [Tray] */
// Inside. The arm reaches across the width, which is the picture's short side.
tray_width = 160;
tray_length = 200;
tray_height = 28;

/* [Panel] */
// The lit area and a little more: [57, 30] for 2.42 inch, [31, 17] for 1.3, [24, 13] for 0.96.
display_window = [57, 30];
ok_hole = 30;
button_hole = 12;
led_hole = 5;

/* [Fit] */
wall = 3;
// The post is a plain square bar: print it, or cut it from wood or aluminium.
post = 20;
// Added to holes that something must slide into.
play = 0.4;

/* [Hidden] */
$fn = 40;
box = [120, 150];
box_front = 40;
slope = 25;
bolt = 3.4;   // An M3 passes through.
pilot = 2.6;  // An M3 cuts its own thread.
sleeve = post + 10;
socket_height = 70;
arm_thickness = 7;
camera_standoff = 5;
// From the camera's mounting face to the front of its lens.
lens_depth = camera == "webcam" ? 35 : camera_standoff + 10;

// The origin is under the middle of the tray, and the box stands to its right.
tray_edge = tray_width / 2 + wall;
post_x = tray_edge + sleeve / 2;
box_corner = [tray_edge + sleeve, 50 - box.y, 0];
arm_underside = wall + lens_height(camera, tray_width) + lens_depth;
post_length = arm_underside - wall;
lid_length = box.y / cos(slope);
joining_bolts = [-30, 30];
lid_screws = [for (x = [7, box.x - 7], y = [10, lid_length - 12]) [x, y]];

echo(lens_height = lens_height(camera, tray_width), post_length = post_length);

module rounded(size, radius) offset(radius) offset(-radius) square(size, center = true);
module along_x(diameter, length) rotate([0, 90, 0]) cylinder(d = diameter, h = length);
module bar(side, height) translate([-side / 2, -side / 2, 0]) cube([side, side, height]);
module on_slope() translate([0, 0, box_front]) rotate([slope, 0, 0]) children();

module tray() difference() {
    linear_extrude(tray_height) rounded([tray_width + 2 * wall, tray_length + 2 * wall], 20);
    translate([0, 0, wall]) linear_extrude(tray_height) rounded([tray_width, tray_length], 20 - wall);
    for (y = joining_bolts) translate([tray_width / 2 - 0.01, y, tray_height / 2]) {
        along_x(bolt, 2 * wall);
        rotate([0, 90, 0]) cylinder(d1 = 6.4, d2 = bolt, h = 1.7);
    }
}

// Holds the post, and joins the box to the tray.
module socket() difference() {
    union() {
        translate([tray_edge, -40, 0]) cube([sleeve + 1, 80, tray_height]);
        translate([post_x + 0.5, 0, 0]) bar(sleeve + 1, socket_height);
    }
    translate([post_x, 0, wall]) bar(post + play, socket_height);
    translate([post_x, 0, socket_height - 15]) rotate(-90) along_x(pilot, sleeve);
    for (y = joining_bolts) translate([tray_edge - 1, y, tray_height / 2]) along_x(pilot, 16);
}

module shell() difference() {
    union() {
        difference() {
            cube([box.x, box.y, 200]);
            translate([wall, wall, wall]) cube([box.x - 2 * wall, box.y - 2 * wall, 200]);
        }
        for (x = [0, box.x - 12], y = [0, box.y - 16]) translate([x, y, 0]) cube([12, 16, 200]);
    }
    on_slope() translate([-1, -50, 0]) cube([box.x + 2, 400, 300]);
    on_slope() for (at = lid_screws) translate([at.x, at.y, -10]) cylinder(d = pilot, h = 11);
}

module pi_posts(first, across, height) for (x = [0, across], y = [0, 58])
    translate(first + [x, y]) difference() {
        cylinder(d = 6, h = wall + height);
        translate([0, 0, 1]) cylinder(d = 2.2, h = 20);
    }

// A Pi lies with its power socket to the right and its USB sockets to the back.
module box() {
    socket();
    translate(box_corner) difference() {
        union() {
            shell();
            pi_posts([52.5, box.y - 88], 49, 6);
            pi_posts([66, box.y - 96], 23, 3); // A Zero, low enough for a big Pi to clear.
        }
        // Openings for power, USB, the ribbon, and air.
        translate([box.x - wall - 1, box.y - 94, wall + 2]) cube([wall + 2, 62, 15]);
        translate([48, box.y - wall - 1, wall + 6]) cube([58, wall + 2, 20]);
        translate([-1, -box_corner.y - 12, socket_height + 2]) cube([wall + 2, 24, 4]);
        for (x = [24:12:box.x - 24]) translate([x - 2, box.y - wall - 1, 55]) cube([4, wall + 2, 30]);
    }
}

display_centre = [box.x / 2, lid_length - 46];
small_buttons = [[22, 34], [box.x - 22, 34], [22, 66]];
ok_centre = [box.x / 2, 34];

module lid() difference() {
    cube([box.x, lid_length, wall]);
    translate([0, 0, -1]) linear_extrude(wall + 2) {
        translate(display_centre) square(display_window, center = true);
        translate(ok_centre) circle(d = ok_hole + play);
        for (at = small_buttons) translate(at) circle(d = button_hole + play);
        translate([box.x / 2, 66]) circle(d = led_hole + play);
        for (x = [-3, 0, 3], y = [-3, 0, 3]) translate([box.x - 22 + x, 66 + y]) circle(d = 1.6);
        for (at = lid_screws) translate(at) circle(d = bolt);
    }
    translate([0, 0, wall - 0.6]) linear_extrude(1)
        for (label = [[ok_centre - [0, 9], "OK"], [small_buttons[0], "<"], [small_buttons[1], ">"],
                      [small_buttons[2], "back"]])
            translate(label[0] - [0, 16]) text(label[1], size = 5.5, halign = "center");
}

// Its underside is at z = 0. A module hangs from four posts, its ribbon towards the box.
module arm() difference() {
    camera_holes = camera == "webcam" ? [] : [for (x = [0, -12.5], y = [-10.5, 10.5]) [x, y]];
    union() {
        translate([-20, -sleeve / 2, 0]) cube([post_x + 20, sleeve, arm_thickness]);
        translate([post_x, 0, -30]) bar(sleeve, 30 + arm_thickness);
        for (y = [-sleeve / 2, sleeve / 2 - wall]) hull() {
            translate([35, y, 0]) cube([1, wall, 1]);
            translate([tray_edge, y, -22]) cube([1, wall, 23]);
        }
        for (at = camera_holes)
            translate([at.x, at.y, -camera_standoff]) cylinder(d = 4.4, h = camera_standoff + 1);
    }
    translate([post_x, 0, -31]) bar(post + play, 31);
    translate([post_x, 0, -15]) rotate(-90) along_x(pilot, sleeve);
    for (at = camera_holes) translate([at.x, at.y, -camera_standoff - 1]) cylinder(d = 1.7, h = 10);
    translate([26, -10, -1]) cube([4, 20, arm_thickness + 2]);
    if (camera == "webcam") cylinder(d = 6.6, h = 3 * arm_thickness, center = true);
}

// What is bought, not printed.
module fittings() {
    color("darkgreen") translate([0, 0, wall]) linear_extrude(1) rounded([tray_width, tray_length], 17);
    translate([0, 0, wall + 1]) dice();
    color("green") translate([-14.5, -12.5, arm_underside - camera_standoff - 1]) cube([24, 25, 1]);
    color("black") translate([0, 0, arm_underside - lens_depth]) cylinder(d = 9, h = lens_depth - 5);
    translate(box_corner) on_slope() {
        color("black") translate(display_centre) cube([each display_window, 2], center = true);
        color("crimson") translate(ok_centre) cylinder(d = ok_hole + 3, h = wall + 5);
        color("dimgray") for (at = small_buttons) translate(at) cylinder(d = button_hole + 2, h = wall + 4);
    }
}

// Each part lies as it prints, with no supports.
if (part == "tray") tray();
else if (part == "box") box();
else if (part == "lid") lid();
else if (part == "post") rotate([0, 90, 45]) translate([-post / 2, 0, 0]) bar(post, post_length);
else if (part == "arm") translate([0, 0, arm_thickness]) rotate([180, 0, 0]) arm();
else {
    assert(part == "assembly", "part must be assembly, tray, box, lid, post or arm");
    color("slategray") { tray(); box(); translate([0, 0, arm_underside]) arm(); }
    color("gainsboro") { translate(box_corner) on_slope() lid(); translate([post_x, 0, wall]) bar(post, post_length); }
    fittings();
}
