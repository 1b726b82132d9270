// Traces rays through one band of rows. Bounced light casts no shadows of its own.
#pragma once
#include <algorithm>

#include "surfaces.h"

constexpr int SOLIDS = THINGS + HANDS * BONES;

// A solid is a thing or a bone, with each lane at its own time. A bone runs from `at` along `x`. A
// thing has its middle at `at` and three axes, and is `square` if it is not turned.
struct Solid {
  W at, x, y, z;
  F first, last, inverse_square;
  int id;
  bool square;
};

// Rods are eight capsules, each around one solid for the whole of the exposure.
struct Rods {
  W from, along;
  F radius, length;
};

// Some is a list of the numbers of solids.
struct Some {
  int count = 0, of[SOLIDS];
};

// Luck has the random choices of each ray: a point on the lamps, whether glass stops it, and where
// it bounces.
struct Luck {
  F lamp_u, lamp_v, glass;
  W away;
  bool plate;
};

// The passes are explained at the top of studio.cpp.
enum Pass { PLATE, PLATE_SHADE, SHADE, MOVERS };

// A band holds the solids that matter to a few rows, at the times when the rolling shutter exposes
// those rows. The first `still` of them are at rest.
struct Band {
  const Scene& scene;
  const Setting& set = scene.set;
  const Moment* moments[LANES];
  Solid solids[SOLIDS];

  // Each of the groups is a ball around eight rods.
  Rods rods[SOLIDS / LANES + 1] = {}, groups[4] = {};
  int count = 0, still = 0;

  Band(const Scene& scene, const bool* rests, int row, bool with_movers) : scene(scene) {
    for (int i = 0; i < LANES; i++)
      moments[i] = &scene.moments[int(
          (clamp(row / set.height) * set.readout + (i + .5f) / LANES * set.exposure) /
              (set.readout + set.exposure) * (MOMENTS - 1) +
          .5f)];
    for (int id = 0; id < int(set.things); id++)
      if (rests[id]) add_thing(id);
    still = count;
    for (int id = 0; id < int(set.things) && with_movers; id++)
      if (!rests[id]) add_thing(id);
    for (int id = THINGS; id < SOLIDS && with_movers; id++) add_bone(id);
    for (int group = 0; group * LANES < count; group++) {
      const Rods& r = rods[group];
      Mask used = LANE < float(count - group * LANES);
      W middle = r.from + r.along * (ZERO + .5f), sum = either(used, middle, W{});
      V centre =
          V{total(sum.x), total(sum.y), total(sum.z)} * (1.f / __builtin_popcount(bits(used)));
      put(groups[group / LANES].from, group % LANES, centre);
      groups[group / LANES].radius[group % LANES] =
          most(used ? norm(middle - wide(centre)) + r.length / 2 + r.radius : ZERO);
    }
  }
  static const Bone& bone(const Moment& m, int id) {
    return m.hands[(id - THINGS) / BONES].bones[(id - THINGS) % BONES];
  }
  void bound(V from, V along, float radius) {
    Rods& r = rods[count / LANES];
    put(r.from, count % LANES, from);
    put(r.along, count % LANES, along);
    r.radius[count % LANES] = radius;
    r.length[count % LANES] = norm(along);
    count++;
  }

  // Adds a thing, unless it is under the table or out of sight.
  void add_thing(int id) {
    const Place& mid = moments[LANES / 2]->things[id];
    V h = set.shapes[id].half;
    if (mid.at.z < 0 || (mid.at.z < .1f && norm(mid.at) > .26f)) return;
    Solid& s = solids[count];
    for (int i = 0; i < LANES; i++) {
      const Place& p = moments[i]->things[id];
      put(s.at, i, p.at);
      put(s.x, i, p.x);
      put(s.y, i, p.y);
      put(s.z, i, p.z);
    }
    float longest = upper(h.x, upper(h.y, h.z)), moved = most(norm(s.at - wide(mid.at)));
    V axis = (longest == h.x ? mid.x : longest == h.y ? mid.y : mid.z) * longest;
    float girth = sqrtf(dot(h, h) - longest * longest);
    s.id = id;
    s.square = mid.x.x == 1 && mid.y.y == 1;
    if (longest > girth)
      bound(mid.at - axis, axis * 2, girth + moved);
    else
      bound(mid.at, {}, mid.bound - .7f * set.shapes[id].round + moved);
  }

  // Adds a bone, unless it is out of sight.
  void add_bone(int id) {
    const Bone& mid = bone(*moments[LANES / 2], id);
    if (norm(mid.from.x, mid.from.y) > ((id - THINGS) % BONES < ARM ? .22f : .27f)) return;
    Solid& s = solids[count];
    for (int i = 0; i < LANES; i++) {
      const Bone& b = bone(*moments[i], id);
      put(s.at, i, b.from);
      put(s.x, i, b.along);
      put(s.y, i, cross(b.up, b.along) * (1 / b.length));
    }
    s.first = ZERO + mid.first;
    s.last = ZERO + mid.last;
    s.inverse_square = 1 / dot(s.x, s.x);
    s.id = id;
    float moved =
        most(upper(norm(s.at - wide(mid.from)), norm(s.at + s.x - wide(mid.from + mid.along))));
    bound(mid.from, mid.along, upper(mid.first, mid.last) + moved);
  }

  // Lists the solids from `first` to `end` that a cone from o along d may touch. If d is zero, it
  // lists those that are near o.
  void near(V o, V d, float width, float spread, int first, int end, Some& some) const {
    unsigned touched = 0;
    for (int n = 0; n * LANES * LANES < end; n++) {
      W to = groups[n].from - wide(o);
      F t = upper(dot(to, wide(d)), ZERO),
        reach = groups[n].radius +
                (dot(d, d) > 0 ? width + spread * (t + groups[n].radius) : ZERO + .08f);
      touched |= bits(dot(to, to) - t * t < reach * reach) << n * LANES;
    }
    for (touched &= (1u << (end + LANES - 1) / LANES) - (1u << first / LANES); touched;
         touched &= touched - 1) {
      int group = __builtin_ctz(touched);
      const Rods& r = rods[group];
      W w = wide(o) - r.from;
      F k = dot(r.along, wide(d)), wd = dot(w, wide(d)), square = r.length * r.length;
      F h = clamp((dot(w, r.along) - k * wd) / (square - k * k + 1e-9f)),
        t = upper(h * k - wd, ZERO);
      h = clamp((dot(w, r.along) + k * t) / (square + 1e-9f));
      W off = w + wide(d) * t - r.along * h;
      F reach = dot(d, d) > 0 ? r.radius + width + spread * (t + r.radius + .4f * r.length)
                              : 9 * lower(r.radius, ZERO + .015f);
      F place = LANE + float(group * LANES);
      for (unsigned b = bits((dot(off, off) < reach * reach) & (place >= float(first)) &
                             (place < float(end)));
           b; b &= b - 1)
        some.of[some.count++] = group * LANES + __builtin_ctz(b);
    }
  }

  // Returns the distance at which rays enter a bone that is swollen by `more`, or else `far`.
  F enter_bone(const Solid& b, W o, W d, float more, F far) const {
    W w = o - b.at;
    F k = dot(b.x, d), wd = dot(w, d),
      h = clamp((dot(w, b.x) - k * wd) / (dot(b.x, b.x) - k * k + 1e-9f)), t = h * k - wd;
    W off = w + d * t - b.x * h;
    F r = b.first + (b.last - b.first) * h + more, inside = r * r - dot(off, off);
    return (inside > 0) & (t > 0) ? lower(far, t - root(upper(inside, ZERO))) : far;
  }

  // Returns the distance at which rays enter a thing, or else `far`.
  F enter_thing(const Solid& place, W o, W d, F luck, F far) const {
    const Shape& s = set.shapes[place.id];
    o = o - place.at;

    // A head only casts a shadow, so a ball will do.
    if (s.round > .05f)
      return (dot(o, d) < 0) & (dot(o, o) - dot(o, d) * dot(o, d) < s.half.x * s.half.z)
                 ? lower(far, -dot(o, d))
                 : far;
    if (!place.square) {
      o = {dot(o, place.x), dot(o, place.y), dot(o, place.z)};
      d = {dot(d, place.x), dot(d, place.y), dot(d, place.z)};
    }
    W k = {1 / (d.x + 1e-12f), 1 / (d.y + 1e-12f), 1 / (d.z + 1e-12f)};
    W mid = W{} - o * k, span = W{size(k.x), size(k.y), size(k.z)} * wide(s.half), in = mid - span,
      out = mid + span;
    F t = upper(upper(in.x, in.y), upper(in.z, ZERO)),
      end = lower(lower(out.x, out.y), lower(out.z, far));
    if (s.kind == GLASS) end = luck < .3f ? end : ZERO;
    if (s.kind == BLOCK) return t < end ? t : far;
    F gap = ZERO + 1;
    for (int step = 0; step < 32 && bits((t < end) & (gap > 4e-5f)); step++) {
      W p = o + d * t;
      F z = size(p.z) - s.half.z + s.round;
      if (s.kind < CHIP)
        gap = norm(W{upper(size(p.x) - s.half.x + s.round, ZERO),
                     upper(size(p.y) - s.half.y + s.round, ZERO), upper(z, ZERO)}) -
              s.round;
      else {
        F out = root(p.x * p.x + p.y * p.y), r = out - s.half.x + s.round;
        if (s.kind > CHIP) r = size(r + s.half.x * .06f * (1 - p.z / s.half.z));
        gap = norm(W{upper(r, ZERO), upper(z, ZERO), ZERO}) - s.round;
        if (s.kind > CHIP)
          gap = lower(gap, upper(out - s.half.x * .86f, size(p.z + s.half.z - .003f) - .003f));
      }
      t += upper(gap, ZERO);
    }
    return (t < end) & (gap < 3e-4f) ? t : far;
  }

  // Returns the distance at which a thing blocks light. In the plate a die's shadow fades out
  // within its patch, and the shade has the rest.
  F block(const Solid& s, W o, W d, const Luck& luck, F far) const {
    F t = enter_thing(s, o, d, luck.glass, far);
    if (!luck.plate || set.shapes[s.id].kind == BLOCK) return t;
    return norm(o - s.at) < moments[0]->things[s.id].bound * (1.15f + .55f * luck.glass) ? t : far;
  }

  // Returns the distance to the skin or the sleeve around these bones.
  F hand_gap(const Some& bones, W p) const {
    F digits = ZERO + 1, pads = digits, arm = digits, sleeve = digits;
    for (int n = 0; n < bones.count; n++) {
      const Solid& b = solids[bones.of[n]];
      int place = (b.id - THINGS) % BONES;
      W q = p - b.at;
      F along = dot(q, b.x) * b.inverse_square, h = clamp(along),
        d = norm(q - b.x * h) - b.first - (b.last - b.first) * h;
      if (place < PALM)
        digits = lower(digits, d);
      else if (place < ARM)
        pads = blend(pads, d, .008f);
      else if (place < SLEEVE)
        arm = blend(arm, d, .012f);
      else {
        F s = along * norm(b.x);
        sleeve =
            upper((d - .0016f * (1 + wave(s * 33 + .4f * wave(dot(q, b.y) * 11 + s * 6)))) * .85f,
                  -s - .025f);
      }
    }
    return lower(sleeve, blend(blend(arm, pads, .008f), digits, .005f));
  }

  // Returns the distance at which rays enter a hand, or else `far`, and notes `which` hand.
  F enter_hands(const Some& bones, W o, W d, F far, F& which) const {
    F t = far, gap = ZERO + 1;
    for (int n = 0; n < bones.count; n++) {
      F nearer = enter_bone(solids[bones.of[n]], o, d, .005f, t);
      which = nearer < t ? ZERO + float((solids[bones.of[n]].id - THINGS) / BONES) : which;
      t = nearer;
    }
    Mask tried = t < far;
    for (int step = 0; step < 12 && bits(tried & (t < far) & (size(gap) > 2e-4f)); step++) {
      gap = hand_gap(bones, o + d * t);
      t += gap * 1.1f;
    }
    return tried & (gap < 8e-4f) ? lower(t, far) : far;
  }

  // Returns the light that leaves the points p towards the camera. Lane `first` is one that is in
  // use.
  W light(W p, W n, W albedo, F gloss, F shine, F flesh, W view, int first,
          const Luck& luck) const {
    const Moment& m = *moments[LANES / 2];
    W sum = {}, from = p + n * (ZERO + 1e-4f), bounced = wide(m.room);
    V tip = lane(from, first), lamps = {}, floor = m.room * .8f;
    float width = most(norm(from - wide(tip)));
    W side = wide(m.room * .45f), away = unit(n * (ZERO + 1.001f) + luck.away);
    for (int i = 0; i < LIGHTS; i++) {
      const Lamp& lamp = set.lamps[i];
      if (m.lamps[i].y < 1e-4f) continue;
      W to = wide(lamp.at) + wide(lamp.u) * luck.lamp_u + wide(lamp.v) * luck.lamp_v - p;
      F far = norm(to), t = far;
      W l = to * (1 / far), h = unit(l - view);
      F facing = upper(dot(n, l), ZERO);
      V axis = unit(lamp.at - tip);
      lamps = lamps + m.lamps[i];
      floor = floor + m.lamps[i] * (.7f * axis.z);
      side = side + wide(m.lamps[i]) * (.6f * clamp(.15f - dot(away, l)));
      if (!bits(facing > 0)) continue;
      Some some;
      near(tip, axis, width, most(norm(l - wide(axis))), 0, count, some);
      for (int k = some.count - 1; k >= 0 && bits((t == far) & (facing > 0)); k--) {
        const Solid& s = solids[some.of[k]];
        t = s.id < THINGS ? block(s, from, l, luck, t) : enter_bone(s, from, l, 0, t);
      }
      F glint = upper(1 - shine * (1 - dot(n, h)) / 8, ZERO),
        soft = (root(facing) - facing) * flesh;
      glint *= glint;
      glint *= glint;
      glint *= glint * gloss * (shine + 8) / 8 * facing;
      W colour =
          albedo * W{facing + .55f * soft, facing + .13f * soft, facing} + W{glint, glint, glint};
      sum =
          sum + colour * wide(m.lamps[i]) * (t < far ? ZERO : dot(lamp.at, lamp.at) / (far * far));
    }

    // One more ray finds the light that bounces here from the table, a solid or the room.
    F t = away.z < 0 ? lower(-from.z / (away.z - 1e-9f), ZERO + FAR) : ZERO + FAR;
    Mask on_felt =
        (size(from.x + away.x * t) < set.tray_x) & (size(from.y + away.y * t) < set.tray_y);
    bounced =
        either(t < FAR, either(on_felt, wide(set.felt), wide(set.table)) * wide(floor), bounced);
    Some some;
    near(tip, {}, 0, 0, 0, count, some);
    for (int k = 0; k < some.count; k++) {
      const Solid& s = solids[some.of[k]];
      F nearer = s.id < THINGS ? block(s, from, away, luck, t) : enter_bone(s, from, away, 0, t);
      const Skin& skin = set.skins[s.id < THINGS ? 0 : (s.id - THINGS) / BONES];
      V colour = s.id < THINGS                       ? set.shapes[s.id].colour
                 : (s.id - THINGS) % BONES == SLEEVE ? skin.sleeve
                                                     : skin.palm;
      bounced = either(nearer < t, wide(colour) * side, bounced);
      t = nearer;
    }
    return sum + albedo * (bounced + wide(lamps * V{.07f, .025f, .018f}) * flesh) +
           wide(m.room) * (gloss * .6f);
  }

  // Returns the direction in which a pixel looks.
  V sight(float x, float y) const {
    const Moment& m = *moments[0];
    float u = (x - set.width / 2) / set.focal, v = (set.height / 2 - y) / set.focal,
          bend = 1 + set.barrel * (u * u + v * v);
    return m.right * (u * bend) + m.up * (v * bend) - m.back;
  }

  // Returns what a pixel shows in the middle of its exposure: 0 for the table or the felt, 1 more
  // than the number of a thing, or 1 + THINGS more than the number of a hand.
  int identify(float x, float y) const {
    V eye = moments[0]->eye, direction = unit(sight(x, y));
    W o = wide(eye), d = wide(direction);
    F t = -o.z / d.z, hand = ZERO;
    Some some, bones;
    near(eye, direction, .001f, 0, 0, count, some);
    int seen = 0;
    for (int k = 0; k < some.count; k++) {
      const Solid& s = solids[some.of[k]];
      if (s.id >= THINGS) {
        bones.of[bones.count++] = some.of[k];
        continue;
      }
      F nearer = enter_thing(s, o, d, ZERO, t);
      if (nearer[LANES / 2] < t[LANES / 2]) seen = 1 + s.id;
      t = nearer;
    }
    F nearer = enter_hands(bones, o, d, t, hand);
    return nearer[LANES / 2] < t[LANES / 2] ? 1 + THINGS + int(hand[LANES / 2]) : seen;
  }

  // Writes five numbers: red, green, blue, the share of rays that met a mover, and whether any of
  // those met a thing.
  void pixel(Pass pass, float x, float y, float blur, float* out) const {
    const Moment& m = *moments[0];
    float column = pass == PLATE ? x : x / 8, line = pass == PLATE ? y : y / 8,
          scatter = pass == MOVERS ? 0 : 1;
    float shift = scatter * part(column * .7548777f + line * .5698403f),
          other = scatter * part(column * .4142136f + line * .2775f);
    F a = part(LANE * (5.f / 8) + 1.f / 16), b = LANE * .381966f,
      c = part(LANE * (3.f / 8) + 1.f / 16), ring = root(a) * (2 * blur / set.focal);
    W off = (wide(m.right) * wave(b * 3 + .3f) + wide(m.up) * wave(b * 3 + .55f)) *
            (root(c) * set.aperture);
    W o = wide(m.eye) + off, d = unit((wide(sight(x, y)) + wide(m.right) * (ring * wave(b)) +
                                       wide(m.up) * (ring * wave(b + .25f))) *
                                          (ZERO + set.focus) -
                                      off);
    F z = 1 - 2 * part(LANE / 8 + 1.f / 16 + other), r = root(upper(1 - z * z, ZERO));
    W away = {r * wave(b + shift), r * wave(b + shift + .25f), z};
    Luck luck = {2 * part(c + shift) - 1, 2 * part(LANE / 8 + 1.f / 16 + other) - 1,
                 part(a + shift + other), away, pass < SHADE};

    // Each ray finds `which` solid it meets first. The ground is -1, and hands count from SOLIDS.
    F t = -o.z / d.z, which = ZERO - 1, hand = ZERO;
    Some some, bones;
    near(m.eye, unit(sight(x, y)), pass == MOVERS ? .006f : .001f, 2 * blur / set.focal, 0,
         pass == MOVERS ? count : still, some);
    for (int k = 0; k < some.count; k++) {
      const Solid& s = solids[some.of[k]];
      if (s.id >= THINGS) {
        bones.of[bones.count++] = some.of[k];
        continue;
      }
      F nearer = enter_thing(s, o, d, luck.glass, t);
      which = nearer < t ? ZERO + float(some.of[k]) : which;
      t = nearer;
    }
    F nearer = enter_hands(bones, o, d, t, hand);
    Mask skin = nearer < t, wanted = pass == MOVERS ? skin | (which >= float(still)) : ZERO == 0;
    which = skin ? SOLIDS + hand : which;
    std::fill(out, out + 5, 0.f);
    if (!bits(wanted)) return;
    W p = o + d * nearer, n = wide({0, 0, 1}), albedo = {};
    F gloss = ZERO, shine = ZERO + 1, flesh = ZERO;
    if (bits(skin)) {
      const float e = 4e-4f;
      F gap = hand_gap(bones, p);
      W up = unit(W{hand_gap(bones, p + wide({e, 0, 0})) - gap,
                    hand_gap(bones, p + wide({0, e, 0})) - gap,
                    hand_gap(bones, p + wide({0, 0, e})) - gap});
      n = either(skin, up, n);
      p = either(skin, p + up * (5e-4f - gap), p);
    }
    // One lane stands for all that met the same surface, except on dice, whose marks must be sharp.
    int start = LANES / 2, first = __builtin_ctz(bits(wanted));
    for (unsigned left = bits(wanted); left;) {
      int i = (__builtin_ctz((left | left << LANES) >> start) + start) % LANES, k = which[i];
      Mask same = wanted & (which == which[i]);
      const Shape* shape = k >= 0 && k < SOLIDS ? &set.shapes[solids[k].id] : nullptr;
      bool marked = shape && (shape->kind == PIPS || shape->kind == LCR);
      if (marked && (pass == PLATE || pass == MOVERS))
        same = LANE == float(i);
      else if (pass == PLATE)
        same &= i < 4 ? LANE < 4 : LANE >= 4;
      V at = lane(p, i);
      Surface s = k >= SOLIDS ? hand_surface(moments[i]->hands[k - SOLIDS], set.skins[k - SOLIDS],
                                             at, lane(n, i))
                  : shape     ? thing_surface(moments[i]->things[solids[k].id], *shape, at)
                  : pass == PLATE ? ground(set, at)
                                  : Surface{at, {0, 0, 1}, grey(.2f), 0, 1, 0};
      if (k >= SOLIDS)
        s.n = mix(s.n, lane(n, i),
                  clamp(500 * norm(moments[0]->hands[k - SOLIDS].centre -
                                   moments[LANES - 1]->hands[k - SOLIDS].centre)));
      albedo = either(same, wide(s.albedo), albedo);
      gloss = same ? ZERO + s.gloss : gloss;
      shine = same ? ZERO + s.shine : shine;
      flesh = same ? ZERO + s.flesh : flesh;
      n = either(same, k >= SOLIDS ? n + wide(s.n - lane(n, i)) : wide(s.n), n);
      if (shape && bits(same) != 1u << i && pass == MOVERS)
        p = either(same, p + n * (ZERO + 4e-4f), p);
      left &= ~bits(same);
    }
    p = either(wanted, p, wide(lane(p, first)));
    W colour = either(wanted, light(p, unit(n), albedo, gloss, shine, flesh, d, first, luck), W{});
    out[0] = total(colour.x) / LANES;
    out[1] = total(colour.y) / LANES;
    out[2] = total(colour.z) / LANES;
    out[3] = __builtin_popcount(bits(wanted)) / float(LANES);
    out[4] = bits(wanted & ~skin) != 0;
  }
};
