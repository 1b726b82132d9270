// The printed stand: tray, box, camera arm, lamp and power bank make one piece. Millimetres.
//   openscad -D 'part="tray"' -D 'camera="module-2"' -o tray.stl stand.scad
use <cameras.scad>

/* [What to make] */
part = "assembly"; // [assembly, tray, box, lid, post, arm, lamp, pocket]
camera = "module-3"; // [module-3, module-3-wide, module-2, webcam]
// The assembly as it is after this step, whose parts are orange. 0 is the finished stand.
step = 0; // [0:6]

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

/* [Power bank] */
// Its thickness and width, and a little more. It stands on end, with its sockets up.
bank = [30, 76];

/* [Fit] */
wall = 3;
// The post is a plain square bar: print it, or cut it from wood or aluminium.
post = 20;
// Added to holes that something must slide into.
play = 0.4;

/* [Hidden] */
$fn = 32;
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
pocket_x = 24;  // Its middle, along the box's back wall.
pocket_bolts = [15, 42];
pocket_corner = box_corner + [pocket_x, box.y, 0];
lamp_at = lamp_place(camera, tray_width);
bracket_top = wall + lamp_at.y + 26;

echo(lens_height = lens_height(camera, tray_width), post_length = post_length);

module rounded(size, radius) offset(radius) offset(-radius) square(size, center = true);
module along_x(diameter, length) rotate([0, 90, 0]) cylinder(d = diameter, h = length);
module along_y(diameter, length) rotate(90) along_x(diameter, length);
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
        for (z = pocket_bolts) translate([pocket_x, box.y - wall - 1, z]) along_y(bolt, wall + 2);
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
            translate(label[0] - [0, 16]) text(label[1], size = 5.5, halign = "center", $fn = 12);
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

// Slides on the post and holds a light bar. Its top is at z = 0. The ribbon passes between its ribs.
module lamp() difference() {
    slant = [[-11, 0], [-11, -10], [19, -33.5], [22, -33.5], [22, 0]];
    union() {
        translate([post_x, 0, -25]) bar(sleeve, 25);
        for (y = [-sleeve / 2, sleeve / 2 - wall])
            translate([post_x, y, -10]) cube([lamp_at.x - post_x, wall, 10]);
        translate([lamp_at.x, 0, 0]) rotate([90, 0, 0]) linear_extrude(70, center = true) polygon(slant);
    }
    translate([post_x, 0, -26]) bar(post + play, 27);
    translate([post_x, 0, -15]) rotate(-90) along_x(pilot, sleeve);
}

// Holds the power bank. The face that is screwed to the box is at y = 0.
module pocket() difference() {
    thread = 8;
    translate([-bank.x / 2 - wall, 0, 0]) cube([bank.x + 2 * wall, thread + bank.y + wall, 70]);
    translate([-bank.x / 2, thread, wall]) cube([bank.x, bank.y, 70]);
    for (z = pocket_bolts) translate([0, -1, z]) along_y(pilot, thread + 2);
}

// The rest only draws the assembly, with the parts that are bought.

module added_in(number, colour) if (step == 0 || step >= number)
    color(step == number ? "darkorange" : colour) children();

module ribbon(points) for (i = [1:len(points) - 1]) hull() for (at = [points[i - 1], points[i]])
    translate([at.x, 0, at.y]) cube([0.6, 16, 0.6], center = true);

module raspberry_pi() translate(box_corner + [49, box.y - 91.5, wall + 6]) {
    cube([56, 85, 1.5]);
    translate([1, 7, 0]) cube([5, 51, 10]);
    for (x = [2, 20, 38]) translate([x, 67, 0]) cube([15, 21, 16]);
}

module assembly() {
    behind_post = box_corner.x + 2;
    at_slot = [box_corner.x - 1, socket_height + 4];
    over_arm = arm_underside + arm_thickness + 1;
    color("slategray") box();
    added_in(1, "slategray") { tray(); translate(pocket_corner) pocket(); }
    added_in(2, "green") raspberry_pi();
    added_in(2, "wheat") ribbon([[box_corner.x + 93, 12], [box_corner.x + 80, 50],
        at_slot + [8, 0], at_slot, at_slot + [0, 50]]);
    added_in(3, "gainsboro") translate([post_x, 0, wall]) bar(post, post_length);
    added_in(3, "slategray") translate([0, 0, bracket_top]) lamp();
    added_in(4, "slategray") translate([0, 0, arm_underside]) arm();
    added_in(4, "green") translate([-14.5, -12.5, arm_underside - camera_standoff - 1]) cube([24, 25, 1]);
    added_in(4, "black") translate([0, 0, arm_underside - lens_depth]) cylinder(d = 9, h = lens_depth - 5);
    added_in(4, "wheat") ribbon([at_slot + [0, 50], [behind_post, bracket_top - 30], [behind_post, over_arm],
        [28, over_arm], [28, arm_underside - 3], [8, arm_underside - 3]]);
    translate(box_corner) on_slope() {
        added_in(5, "gainsboro") lid();
        if (step == 0 || step >= 5) {
            color("black") translate(display_centre) cube([each display_window, 2], center = true);
            color("crimson") translate(ok_centre) cylinder(d = ok_hole + 3, h = wall + 5);
            color("dimgray") for (at = small_buttons) translate(at) cylinder(d = button_hole + 2, h = wall + 4);
        }
    }
    added_in(6, "darkgreen") translate([0, 0, wall]) linear_extrude(1) rounded([tray_width, tray_length], 17);
    added_in(6, "lemonchiffon") translate([lamp_at.x, 0, wall + lamp_at.y]) light_bar();
    added_in(6, "steelblue") translate(pocket_corner + [-12, 11, wall]) cube([24, 70, 145]);
    if (step == 0) translate([0, 0, wall + 1]) dice();
}

// Each part lies as it prints, with no supports.
if (part == "tray") tray();
else if (part == "box") box();
else if (part == "lid") lid();
else if (part == "post") rotate([0, 90, 45]) translate([-post / 2, 0, 0]) bar(post, post_length);
else if (part == "arm") translate([0, 0, arm_thickness]) rotate([180, 0, 0]) arm();
else if (part == "lamp") rotate([180, 0, 0]) lamp();
else if (part == "pocket") pocket();
else {
    assert(part == "assembly", "part must be assembly, tray, box, lid, post, arm, lamp or pocket");
    assembly();
}
