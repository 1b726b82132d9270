// The stand that needs no printer: a board, three battens, two brackets and two boxes.
// This file only draws it, and prints the lengths to cut. Millimetres.
use <cameras.scad>

camera = "module-3"; // [module-3, module-3-wide, module-2, webcam]
// Inside. Any shallow box or lid of about this size will do.
tray_width = 160;
tray_length = 200;

/* [Hidden] */
$fn = 32;
batten = 20;
board = [tray_width + 185, tray_length + 30, 12];
post_x = tray_width / 2 + 15;
// The tray's floor, and the camera below the arm, take up this much more.
post_length = lens_height(camera, tray_width) + (camera == "webcam" ? 40 : 15);
arm_length = post_x + batten + 15;
lamp_at = lamp_place(camera, tray_width);

echo(board = board, post_length = post_length, arm_length = arm_length);

module bracket() color("silver") {
    translate([0, -7, 0]) cube([40, 14, 2]);
    translate([0, -7, 0]) cube([2, 14, 40]);
}

color("burlywood") translate([-tray_width / 2 - 15, -board.y / 2, -board.z]) cube(board);
color("peru") {
    translate([post_x, -batten / 2, 0]) cube([batten, batten, post_length]);
    translate([post_x, batten / 2, lamp_at.y + 8]) cube([lamp_at.x - post_x + 15, batten, batten]);
    translate([-15, -batten / 2, post_length]) cube([arm_length, batten, batten]);
}
translate([post_x + batten / 2, -batten / 2, 0]) rotate(-90) bracket();
translate([post_x, 0, post_length]) rotate([0, 180, 0]) bracket();

color("lemonchiffon") translate([lamp_at.x, batten, lamp_at.y]) light_bar();
color("steelblue") translate([post_x + 10, 75, 0]) cube([145, 24, 70]);

color("saddlebrown") linear_extrude(30) difference() {
    square([tray_width + 8, tray_length + 8], center = true);
    square([tray_width, tray_length], center = true);
}
color("darkgreen") linear_extrude(3) square([tray_width, tray_length], center = true);
translate([0, 0, 3]) dice();

color("green") translate([-14, -12.5, post_length - 4]) cube([24, 25, 4]);
color("black") translate([0, 0, post_length - 12]) cylinder(d = 9, h = 9);

translate([post_x + batten + 10, -105, 0]) {
    color("gainsboro") cube([110, 160, 60]);
    translate([55, 0, 60]) {
        color("black") translate([0, 120, 0]) cube([57, 30, 1], center = true);
        color("crimson") translate([0, 30, 0]) cylinder(d = 33, h = 5);
        color("dimgray") for (at = [[-36, 30], [36, 30], [-36, 62]]) translate(at) cylinder(d = 14, h = 4);
    }
}
