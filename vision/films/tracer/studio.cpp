// Makes a film's frames. Most of a picture does not change, so it is put together as
//
//     plate x shade + movers
//
// The plate has whatever lies still. It is traced at full size, and kept from frame to frame.
// The shade is the light that falls there now, over the light in the plate, at every 8th pixel.
// The movers are hands and moving things, at every 2nd pixel on things and edges and more thinly on
// smooth skin. The camera's shake is left to the caller.
#include <vector>

#include "band.h"

// A band has this many rows.
constexpr int BAND = 32;

// Returns the value from 0 to 255 that the camera gives to a brightness.
static inline float tone(float x) {
  x = upper(x, 0);
  x = x < .6f ? x : .6f + .42f * tanhf((x - .6f) / .42f);
  x = clamp(x < .018f ? 4.5f * x : 1.099f * powf(x, .45f) - .099f);
  return mix(x, ramp(0, 1, x), .15f) * 255;
}

struct Spread {
  float mean, least, greatest;
};

// A layer has the five numbers of Band::pixel for every `step`th pixel, with a margin so that whole
// vectors can be read.
struct Layer {
  int step, width, height;
  std::vector<float> values;
  Layer(const Setting& set, int step)
      : step(step),
        width((set.width + 2 * BAND) / step + LANES),
        height((set.height + 2 * BAND) / step + 1),
        values(5 * width * height) {}
  float* row(int plane, int y) { return &values[(y * 5 + plane) * width]; }
  void trace(const Band& band, Pass pass, int x, int y, float blur) {
    float out[5];
    band.pixel(pass, x * step + .5f, y * step + .5f, blur, out);
    for (int k = 0; k < 5; k++) row(k, y)[x] = out[k];
  }

  // Finds the mean, the least and the greatest of one plane at the traced points around (x, y),
  // which are 2 * gap apart.
  Spread around(int plane, int x, int y, int gap) {
    int grid = -2 * gap;
    const float *above = row(plane, y & grid), *below = row(plane, (y + gap) & grid);
    float a = above[x & grid], b = above[(x + gap) & grid], c = below[x & grid],
          d = below[(x + gap) & grid];
    return {(a + b + c + d) / 4, lower(lower(a, b), lower(c, d)), upper(upper(a, b), upper(c, d))};
  }

  // Fills a point with the mean of the traced points around it.
  void interpolate(int x, int y, int gap) {
    for (int k = 0; k < 5; k++) row(k, y)[x] = around(k, x, y, gap).mean;
  }

  // Returns a plane's values for the eight pixels of the full picture from (x, y) on.
  template <unsigned step>
  F stretched(int plane, unsigned x, unsigned y) {
    F across = LANE * (1.f / step), low = load(row(plane, y / step) + x / step);
    low += (load(row(plane, y / step + 1) + x / step) - low) * (float(y % step) / step);
    Mask left = __builtin_convertvector(across, Mask);
    return __builtin_shuffle(low, left) +
           (__builtin_shuffle(low, left + 1) - __builtin_shuffle(low, left)) * part(across);
  }
};

// A studio keeps the layers of one film from frame to frame.
struct Studio {
  int width, height;
  Layer plate, shade, movers;

  // `before` has the light in the plate, and `after` the ratio of the light now to that.
  Layer before, after;

  // The plate has these things at these places, under this much lamplight.
  Place rested[THINGS] = {};
  bool rests[THINGS] = {};
  V lamps = {};

  // These are tables of the sensor's noise, and of tone() by the square root of the brightness.
  std::vector<float> grain, curve;

  Studio(const Setting& s)
      : width(s.width),
        height(s.height),
        plate(s, 1),
        shade(s, 8),
        movers(s, 2),
        before(s, 8),
        after(s, 8),
        grain(1 << 18),
        curve(4096) {
    for (int i = 0; i < 1 << 18; i++) grain[i] = (chance(i, 0, 0) + chance(i, 1, 0) - 1) * 2.45f;
    for (int i = 0; i < 4096; i++) curve[i] = tone(i * i / (2048.f * 2048));
  }

  // Traces a rectangle of the plate again.
  void patch(const Scene& scene, int left, int top, int right, int bottom) {
    if (left >= width || top >= height || right <= 0 || bottom <= 0) return;
    const Band band(scene, rests, 0, false);
    left = std::max(left, 0) / 8;
    top = std::max(top, 0) / 8;
    right = std::min(right, width) / 8;
    bottom = std::min(bottom, height + BAND) / 8;
    for (int y = top; y <= bottom; y++)
      for (int x = left; x <= right; x++) before.trace(band, PLATE_SHADE, x, y, 2.5f);
    for (int y = std::max(top * 8 - 4, 0); y < std::min(bottom * 8 + 4, height); y++)
      for (int x = std::max(left * 8 - 4, 0); x < std::min(right * 8 + 4, width); x++)
        plate.trace(band, PLATE, x, y, scene.set.softness);
  }

  // Traces the plate again wherever something has come to rest or has left, and all of it when a
  // lamp is switched.
  void keep_plate(const Scene& scene) {
    const Moment &m = scene.moments[0], &last = scene.moments[MOMENTS - 1];
    std::vector<Place> changed;
    for (int id = 0; id < int(scene.set.things); id++) {
      auto same = [&](const Place& a) {
        return norm(a.at - m.things[id].at) +
                   .008f * (norm(a.x - m.things[id].x) + norm(a.y - m.things[id].y)) <
               6e-5f;
      };
      const Shape& shape = scene.set.shapes[id];
      bool is_kit = shape.kind == BLOCK && shape.round < .0016f;
      bool on_table = m.things[id].at.z < m.things[id].bound;
      bool still = same(last.things[id]) && (is_kit || on_table);
      if (rests[id] && still && same(rested[id])) continue;
      if (rests[id]) changed.push_back(rested[id]);
      if (still) changed.push_back(m.things[id]);
      rests[id] = still;
      rested[id] = m.things[id];
    }
    V now = last.lamps[0] + last.lamps[1] + last.lamps[2];
    if (norm(now - lamps) > 1e-3f && norm(last.lamps[1] - m.lamps[1]) < 1e-4f) {
      lamps = now;
      return patch(scene, 0, 0, width, height + BAND);
    }
    for (const Place& p : changed) {
      V w = p.at - m.eye;
      float scale = scene.set.focal / -dot(w, m.back), x = width / 2 + dot(w, m.right) * scale,
            y = height / 2 - dot(w, m.up) * scale, r = p.bound * 1.8f * scale;
      if (p.at.z > 0 && scale > 0) patch(scene, x - r, y - r, x + r, y + r);
    }
  }

  // Says whether the movers' traced points around (x, y) differ too much to interpolate between.
  bool has_detail(int x, int y, int gap) {
    Spread cover = movers.around(3, x, y, gap);
    if (cover.greatest - cover.least > (gap == 1 ? .3f : .2f) ||
        movers.around(4, x, y, gap).greatest > 0)
      return true;
    Spread green = movers.around(1, x, y, gap);
    return gap > 1 && green.greatest > 1.2f * green.least;
  }

  // Traces the movers at every 8th pixel of the tiles that they may touch, and then twice more
  // finely wherever that shows detail.
  void trace_movers(const Band& band, int top) {
    std::vector<int> tiles;
    for (int x = 0; x <= width; x += BAND) {
      Some some;
      V direction = unit(band.sight(x + BAND / 2, top + BAND / 2));
      band.near(band.moments[0]->eye, direction, .005f, BAND * .75f / band.set.focal, band.still,
                band.count, some);
      if (some.count) tiles.push_back(x / 2);
    }
    int first = top / 2, last = first + BAND / 2;
    for (int gap = 4; gap >= 1; gap /= 2)
      for (int left : tiles)
        // The band above has already done the first row.
        for (int y = top > 0 ? first + gap : 0; y <= last; y += gap)
          for (int x = left; x < left + BAND / 2; x += gap) {
            if (gap < 4 && !((x | y) & gap)) continue;
            if (gap == 4 || has_detail(x, y, gap))
              movers.trace(band, MOVERS, x, y, 1);
            else
              movers.interpolate(x, y, gap);
          }
  }

  // Traces the light at every 16th pixel, and at every 8th near any of those where it has changed
  // and is not hidden by a mover.
  void trace_light(const Band& band, int top) {
    int first = top / 8, last = first + BAND / 8;
    for (int gap = 2; gap >= 1; gap--)
      for (int y = top > 0 ? first + gap : 0; y <= last; y += gap)
        for (int x = 0; x <= width / 8; x += gap) {
          if (gap == 1 && !((x | y) & 1)) continue;
          Spread ratio = gap == 1 ? after.around(1, x, y, 1) : Spread{0, 0, 2};
          bool hidden = gap == 1 && movers.around(3, 4 * x, 4 * y, 4).least == 1;
          if (hidden || (ratio.least > .99f && ratio.greatest < 1.01f)) {
            after.interpolate(x, y, 1);
            continue;
          }
          after.trace(band, SHADE, x, y, 2.5f);
          for (int k = 0; k < 3; k++)
            after.row(k, y)[x] = (after.row(k, y)[x] + 1e-4f) / (before.row(k, y)[x] + 1e-4f);
        }
  }

  void trace(const Scene& scene) {
    std::fill(movers.values.begin(), movers.values.end(), 0.f);
    for (int top = 0; top < height; top += BAND) {
      const Band band(scene, rests, top + BAND / 2, true);
      trace_movers(band, top);
      trace_light(band, top);
    }
    // The shade is the ratio of the light, with its grain smoothed away.
    for (int k = 0; k < 3; k++)
      for (int y = 0; y <= height / 8; y++)
        for (int x = 0; x <= width / 8; x++) {
          float sum = 0;
          for (int j = -1; j <= 1; j++)
            for (int i = -1; i <= 1; i++) {
              int u = std::clamp(x + i, 0, width / 8), v = std::clamp(y + j, 0, height / 8);
              sum += after.row(k, v)[u] * (2 - i * i) * (2 - j * j);
            }
          shade.row(k, y)[x] = sum / 16;
        }
  }

  // Puts the layers together, and adds flicker, vignette, noise, the tone curve and sharpening.
  // Each pixel gets red, green, blue and an unused byte.
  void develop(const Scene& scene, uint8_t* bytes) {
    const Setting& set = scene.set;
    const Sensor& sensor = scene.sensor;
    int span = width + 2 * LANES;
    std::vector<float> rows(3 * 4 * span);
    auto row = [&](int y, int k) {
      return &rows[(std::clamp(y, 0, height - 1) % 3 * 4 + k) * span + 1];
    };
    for (int y = 0; y <= height; y++) {
      float bands =
          1 + sensor.flicker * sinf(2 * PI * 100 * y / height * set.readout + sensor.phase);
      auto noise = [&](int k) {
        return &grain[int(chance(k < 3 ? y / 2 : y, sensor.frame, k) * ((1 << 18) - span))];
      };
      const float* noises[] = {noise(0), noise(1), noise(2), noise(3)};
      for (int x = 0; x < width && y < height; x += LANES) {
        F across = LANE + (x - width / 2.f), clear = 1 - movers.stretched<2>(3, x, y), c[3];
        F gain = bands *
                 (1 - set.vignette * (across * across + (y - height / 2.f) * (y - height / 2.f)) *
                          (4.f / (width * width + height * height)));
        for (int k = 0; k < 3; k++) {
          c[k] = (load(plate.row(k, y) + x) * shade.stretched<8>(k, x, y) * clear +
                  movers.stretched<2>(k, x, y)) *
                     gain * (&sensor.gain.x)[k] +
                 .003f;
          c[k] += root(upper(c[k], ZERO) + .02f) *
                  (load(noises[3] + x) + load(noises[k] + x) * (k == 1 ? .3f : .6f)) * sensor.noise;
        }
        F grey = .25f * c[0] + .65f * c[1] + .1f * c[2];
        for (int k = 0; k < 3; k++) {
          Mask at = __builtin_convertvector(
              lower(root(upper(grey + (c[k] - grey) * set.saturation, ZERO)) * 2048, ZERO + 4095),
              Mask);
          c[k] = F{curve[at[0]], curve[at[1]], curve[at[2]], curve[at[3]],
                   curve[at[4]], curve[at[5]], curve[at[6]], curve[at[7]]};
          store(row(y, k) + x, c[k]);
        }
        store(row(y, 3) + x, .3f * c[0] + .6f * c[1] + .1f * c[2]);
      }
      row(y, 3)[-1] = row(y, 3)[0];
      row(y, 3)[width] = row(y, 3)[width - 1];

      // Sharpening needs the row below, so it runs one row behind.
      for (int x = 0; x < width && y > 0; x += LANES) {
        F around = ZERO;
        for (int j = -2; j <= 0; j++)
          for (int i = -1; i <= 1; i++) around += load(row(y + j, 3) + x + i);
        F edge = set.sharpen * (load(row(y - 1, 3) + x) - around / 9) + .5f;
        Mask packed = {};
        for (int k = 0; k < 3; k++)
          packed |=
              __builtin_convertvector(clamp((load(row(y - 1, k) + x) + edge) / 255) * 255, Mask)
              << 8 * k;
        memcpy(bytes + 4 * ((y - 1) * width + x), &packed, sizeof packed);
      }
    }
  }
};

// These are called from render.py. The picture's width must be a multiple of 32.
extern "C" {

int scene_floats() { return sizeof(Scene) / sizeof(float); }

Studio* open_studio(const Scene* scene) { return new Studio(scene->set); }

void close_studio(Studio* studio) { delete studio; }

void shoot(Studio* studio, const Scene* scene, uint8_t* bytes) {
  studio->keep_plate(*scene);
  studio->trace(*scene);
  studio->develop(*scene, bytes);
}

// Writes what Band::identify finds in the middle of each square of `step` pixels.
void identify(const Scene* scene, int step, uint8_t* labels) {
  const bool rests[THINGS] = {};
  int columns = scene->set.width / step, rows = scene->set.height / step;
  for (int y = 0; y < rows; y++) {
    const Band band(*scene, rests, (y + .5f) * step, true);
    for (int x = 0; x < columns; x++)
      labels[y * columns + x] = band.identify((x + .5f) * step, (y + .5f) * step);
  }
}
}
