// The colour, gloss and fine relief of things, the table and hands, at one point.
#pragma once
#include "scene.h"

// A surface has a point and its normal. `gloss` is the strength of a highlight and `shine` its
// tightness, and `flesh` is 1 where light spreads under the surface.
struct Surface {
  V p, n, albedo;
  float gloss, shine, flesh;
};

// Turns a vector into a thing's own frame.
static inline V inward(const Place& t, V v) { return {dot(v, t.x), dot(v, t.y), dot(v, t.z)}; }

// Returns the distance to a thing from a point in its own frame.
static inline float thing_distance(const Shape& s, V p) {
  float z = fabsf(p.z) - s.half.z + s.round;
  if (s.kind < CHIP) {
    float x = fabsf(p.x) - s.half.x + s.round, y = fabsf(p.y) - s.half.y + s.round;
    return norm({upper(x, 0), upper(y, 0), upper(z, 0)}) + lower(upper(x, upper(y, z)), 0) -
           s.round;
  }
  float r = norm(p.x, p.y) - s.half.x + s.round;
  if (s.kind > CHIP) r = fabsf(r + s.half.x * .06f * (1 - p.z / s.half.z));
  float wall = norm(upper(r, 0), upper(z, 0)) + lower(upper(r, z), 0) - s.round;
  if (s.kind == CHIP) return wall;
  return lower(wall,
               upper(norm(p.x, p.y) - s.half.x * .86f, fabsf(p.z + s.half.z - .003f) - .003f));
}

// Returns the distance from (u, v) to a straight stroke of a pen.
static inline float stroke(float u, float v, float u0, float v0, float u1, float v1) {
  u -= u0;
  v -= v0;
  u1 -= u0;
  v1 -= v0;
  float h = clamp((u * u1 + v * v1) / (u1 * u1 + v1 * v1));
  return norm(u - u1 * h, v - v1 * h);
}

// Returns the distance to the paint on a side of a die, across which u and v run from -1 to 1.
static inline float paint(const Shape& s, int side, float u, float v) {
  if (s.kind == PIPS) {
    float d = side % 2 ? 9 : norm(u, v), k = .5f;
    if (side >= 1) d = lower(d, lower(norm(u - k, v - k), norm(u + k, v + k)));
    if (side >= 3) d = lower(d, norm(fabsf(u) - k, fabsf(v) - k));
    if (side == 5) d = lower(d, norm(fabsf(u) - k, v));
    return d - s.mark;
  }
  const float pen = .115f;
  if (side == 0)
    return lower(stroke(u, v, -.28f, .52f, -.28f, -.52f), stroke(u, v, -.28f, -.52f, .36f, -.52f)) -
           pen;
  if (side == 1)
    return (u > fabsf(v) * .95f ? norm(u - .33f, fabsf(v) - .36f)
                                : fabsf(norm(u * 1.15f, v) - .53f)) -
           pen;
  if (side > 2) return norm(u, v) - s.mark;
  float bowl = u > .08f ? fabsf(norm(u - .08f, v - .25f) - .27f)
                        : stroke(u, fabsf(v - .25f), -.33f, .27f, .08f, .27f);
  return lower(bowl, lower(stroke(u, v, -.33f, .52f, -.33f, -.52f),
                           stroke(u, v, .04f, -.02f, .37f, -.52f))) -
         pen;
}

static inline Surface thing_surface(const Place& place, const Shape& s, V p) {
  V q = inward(place, p - place.at), albedo = s.colour;
  V n = slope([&](V at) { return thing_distance(s, at); }, q, 4e-5f);
  if (s.kind == PIPS || s.kind == LCR) {
    float x = fabsf(q.x), y = fabsf(q.y), z = fabsf(q.z);
    V axis = z >= x && z >= y ? V{0, 0, q.z / z} : x >= y ? V{q.x / x, 0, 0} : V{0, q.y / y, 0};
    int side = axis.z > .5f    ? 0
               : axis.x > .5f  ? 1
               : axis.y > .5f  ? 2
               : axis.y < -.5f ? 3
               : axis.x < -.5f ? 4
                               : 5;
    V across = {fabsf(axis.z), fabsf(axis.x), fabsf(axis.y)}, upward = cross(axis, across);
    float u = dot(q, across) / s.half.x, v = dot(q, upward) / s.half.x, d = paint(s, side, u, v);

    // The paint lies in a hollow.
    if (d < .04f) {
      V out =
          across * (paint(s, side, u + .01f, v) - d) + upward * (paint(s, side, u, v + .01f) - d);
      n = unit(n - out * (70 * ramp(-.2f, 0, d) * ramp(.04f, .01f, d)));
    }
    albedo = mix(albedo * (1 + .025f * noise(q * 300)), s.ink, ramp(.01f, -.01f, d));
  } else if (s.kind == CHIP) {
    float r = norm(q.x, q.y) / s.half.x;
    if (s.mark > 0 && r > .78f && sinf(6 * atan2f(q.y, q.x)) > .45f) albedo = s.ink;
    n = unit(n + V{q.x, q.y, 0} * (.3f / s.half.x * sinf(r * 28) * ramp(.5f, .6f, r)));
  } else {
    if (s.kind == CUP && dot(n, {q.x, q.y, 0}) < -.01f) albedo = s.ink;
    albedo = albedo * (1 + .1f * noise(q * 900) + .08f * noise(q * 90));
  }
  return {p, place.x * n.x + place.y * n.y + place.z * n.z, albedo, .045f, s.gloss, 0};
}

// Returns the felt within the tray, and the cloth or the wood outside it.
static inline Surface ground(const Setting& set, V p) {
  float x = p.x, y = p.y;
  if (fabsf(x) < set.tray_x + .002f && fabsf(y) < set.tray_y + .002f) {
    float nap = .13f * noise(x * 2300, y * 2300, 1) +
                .07f * noise((x + y) * 500, (x - y) * 1300, 2) + .04f * noise(x * 260, y * 260, 3) +
                .05f * noise(x * 35, y * 35, 4);
    float lint =
        ramp(.93f, .98f, noise(x * 900, y * 900, 5)) * ramp(.55f, .8f, noise(x * 70, y * 70, 6));
    return {p, {0, 0, 1}, mix(set.felt * (1 + nap), grey(.4f), .5f * lint), 0, 1, 0};
  }
  if (set.cloth > 0) {
    float check = (part(x / set.cloth + y * 3) < .5f) + (part(y / set.cloth - x * 3) < .5f);
    return {p,
            {0, 0, 1},
            mix(grey(.66f), set.table, check / 2) * (1 + .1f * sinf(x * 5000) * sinf(y * 5000)),
            0,
            1,
            0};
  }
  float rings = part(y * 85 + 2.2f * noise(x * 7, y * 24, 7));
  float grain = 1.1f - .35f * rings * rings + .16f * noise(x * 50, y * 1500, 8) +
                .12f * noise(x * 6, y * 40, 9);
  return {p, {0, 0, 1}, set.table * grain, .04f, 60, 0};
}

// Returns how far along a bone the nearest point to p lies, from 0 to 1.
static inline float share(const Bone& b, V p) {
  return clamp(dot(p - b.from, b.along) / (b.length * b.length));
}
static inline float bone_distance(const Bone& b, V p) {
  float h = share(b, p);
  return norm(p - b.from - b.along * h) - mix(b.first, b.last, h);
}

static inline float sleeve_distance(const Bone& b, V p) {
  V q = p - b.from;
  float s = dot(q, b.along) / b.length, d = bone_distance(b, p);
  if (d < .008f)
    d -= .0016f *
         (1 + sinf(s * 210 + 2.5f * sinf(dot(q, cross(b.up, b.along)) / b.length * 70 + s * 40)));
  return upper(d * .85f, -s - .025f);
}

// Returns the sleeve, glove, skin, nail, ring or watch at a point of a hand whose normal is n.
static inline Surface hand_surface(const Hand& hand, const Skin& skin, V p, V n) {
  int nearest = 0;
  float least = 1, facing = 0, weights = 0;
  for (int i = 0; i < SLEEVE; i++) {
    float d = bone_distance(hand.bones[i], p), weight = d < .01f ? expf(-d * 500) : 1e-9f;
    facing += weight * dot(n, hand.bones[i].up);
    weights += weight;
    if (d < least) {
      least = d;
      nearest = i;
    }
  }
  facing /= weights;
  const Bone &b = hand.bones[nearest], &mid = hand.bones[MIDDLE];
  V ahead = unit(mid.along), w = p - mid.from,
    q = {dot(w, ahead), dot(w, cross(mid.up, ahead)), dot(w, mid.up)};
  if (sleeve_distance(hand.bones[SLEEVE], p) < upper(least, .001f))
    return {p + n * 3e-4f,
            n,
            skin.sleeve * (1 + .18f * noise(q * 700) + .12f * sinf(q.y * 1900)),
            0,
            1,
            0};
  if (skin.glove > 0)
    return {p + n * 4e-4f, n, skin.back * (1 + .12f * noise(q * 600) + .06f * noise(q * 90)),
            .01f,          8, 0};
  V axis = unit(b.along), flushed = {1, .78f, .76f};
  float s = dot(p - b.from, axis), aside = dot(p - b.from, cross(b.up, axis)),
        back = ramp(-.45f, .15f, facing);
  V albedo = mix(skin.palm, skin.back, back) * (1 + .06f * noise(q * 130) + .05f * noise(q * 800));
  albedo = albedo * mix(grey(1), flushed, .25f + .25f * noise(q * 55));
  float shine = 16;

  // Fingers have wrinkles, creases and nails. The rest has veins and the lines of the palm.
  if (nearest < PALM) {
    int joint = nearest < THUMB ? nearest % 3 : nearest - THUMB + 1;
    float off = joint == 2 || (joint == 1 && s < b.length / 2) ? s : s - b.length;
    float lines = sinf(off * 3300 * (1 + aside * aside * 9000) + 2 * noise(q * 350));
    albedo =
        albedo * mix(grey(1), flushed * (.85f + .17f * lines), back * bell(off / .0055f) * .8f);
    albedo = albedo * mix(grey(1), flushed * .65f, ramp(-.3f, -.7f, facing) * bell(off / .001f));
    n = unit(n + axis * (.14f * lines * back * bell(off / .006f)));
    if (joint == 2) {
      float a = (s - b.length + .001f) / .007f, c = aside / (b.last * .7f),
            edge = sqrtf(a * a * a * a + c * c * c * c);
      albedo = albedo * mix(grey(1), flushed, .6f * clamp(s / b.length));
      if (dot(n, b.up) > 0 && edge < 1.25f) {
        albedo = edge > 1 ? albedo * flushed * .85f
                          : mix(skin.nail, skin.nail * .5f + grey(.3f), ramp(.6f, .8f, a));
        shine = 70;
      }
    }
    if (nearest == 6 && skin.ring > 0 && fabsf(s - .027f) < .0024f)
      return {p, n, {.5f, .34f, .1f}, .5f, 50, 0};
  } else {
    float vein = bell(noise(q.x * 22, q.y * 65, 3) / .13f) * back,
          crease = bell(noise(q.x * 38, q.y * 14, 4) / .045f);
    albedo =
        albedo * mix(grey(1), V{.86f, .92f, .98f}, vein * .7f) *
        mix(grey(1), flushed * .8f, crease * ramp(-.3f, -.7f, facing) * ramp(-.025f, -.015f, q.x));
    if (nearest > PALM && nearest < PALM + 5)
      albedo = albedo * mix(grey(1), flushed, .6f * back * bell((s - b.length) / .009f));
    float wrist = dot(p - hand.bones[ARM].from, unit(hand.bones[ARM].along)) - .022f;
    if (skin.watch > 0 && nearest >= ARM) {
      float dial = facing > 0 ? norm(wrist, q.y) : 1;
      if (dial < .017f) return {p, n, grey(dial > .0145f ? .45f : .02f), .1f, 200, 0};
      if (fabsf(wrist) < .01f) return {p, n, {.04f, .025f, .02f}, .04f, 20, 0};
    }
  }
  n = unit(n + V{noise(q * 1100), noise(q * 1000 + grey(7)), 0} * .06f);
  return {p + n * 4e-4f, n, albedo, .035f, shine, 1};
}
