// The scene of one frame, which render.py packs float by float in this order. Lengths are in
// metres, and z is up.
#pragma once
#include "maths.h"

constexpr int THINGS = 48, HANDS = 7, BONES = 24, LIGHTS = 3, MOMENTS = 64;

// Each of these is the number of the first bone of its part. The fingers' bones come before them.
constexpr int THUMB = 12, PALM = 14, MIDDLE = 16, ARM = 21, SLEEVE = 23;

// A ray that meets nothing ends at this distance.
constexpr float FAR = 3.f;

enum Kind { BLOCK, PIPS, LCR, CHIP, CUP, GLASS };

// A bone tapers from the radius `first` to the radius `last`.
struct alignas(16) Bone {
  V from;
  float first;
  V along;
  float last;
  V up;
  float length;
};

// A hand, without its arm, lies within `bound` of `centre`.
struct alignas(16) Hand {
  V centre;
  float bound;
  Bone bones[BONES];
};

// A thing lies within `bound` of `at`, and has these three axes.
struct alignas(16) Place {
  V at;
  float bound;
  V x, y, z, unused;
};

// A moment has everything that can change while one frame is exposed.
struct Moment {
  V eye, right, up, back, lamps[LIGHTS], room;
  Place things[THINGS];
  Hand hands[HANDS];
};

// A shape is a Prop of look.py.
struct Shape {
  V half, colour, ink;
  float round, kind, mark, gloss;
};

// A skin has the colours of one hand, and a 1 for each thing that it wears.
struct Skin {
  V back, palm, nail, sleeve;
  float ring, watch, glove;
};

// A lamp reaches from `at` by u and v in both directions.
struct Lamp {
  V at, u, v;
};

// The setting is a Look of look.py, and stays the same throughout a film.
struct Setting {
  float width, height, focal, barrel, aperture, focus, softness, vignette, sharpen, saturation;
  float exposure, readout, things, cloth, tray_x, tray_y;
  V felt, table;
  Lamp lamps[LIGHTS];
  Skin skins[HANDS];
  Shape shapes[THINGS];
};

// The sensor has what the camera's automatics chose for this frame.
struct Sensor {
  V gain;
  float noise, flicker, phase, frame;
};

// The moments run evenly from the start of the first row's exposure to the end of the last's.
struct Scene {
  Setting set;
  Sensor sensor;
  Moment moments[MOMENTS];
};
