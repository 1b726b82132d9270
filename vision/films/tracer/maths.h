// Arithmetic on single numbers and vectors, and on eight of each at once.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstring>
#ifdef __AVX2__
#include <immintrin.h>
#endif

constexpr float PI = 3.14159265f;

// A V is a point, a direction or a colour.
struct V {
  float x, y, z;
};

static inline V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline V operator*(V a, V b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline V operator*(V a, float k) { return {a.x * k, a.y * k, a.z * k}; }
static inline float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline V cross(V a, V b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline float norm(V a) { return sqrtf(dot(a, a)); }
static inline float norm(float x, float y) { return sqrtf(x * x + y * y); }
static inline V unit(V a) { return a * (1 / sqrtf(dot(a, a) + 1e-30f)); }
static inline V grey(float k) { return {k, k, k}; }
static inline float lower(float a, float b) { return a < b ? a : b; }
static inline float upper(float a, float b) { return a > b ? a : b; }
static inline float clamp(float x) { return lower(upper(x, 0), 1); }

// Returns the fractional part.
static inline float part(float x) { return x - floorf(x); }
static inline float bell(float x) { return expf(-x * x); }

// Rises smoothly from 0 at a to 1 at b.
static inline float ramp(float a, float b, float x) {
  x = clamp((x - a) / (b - a));
  return x * x * (3 - 2 * x);
}
template <class T>
static inline T mix(T a, T b, float k) {
  return a + (b - a) * k;
}

// Returns the lesser of two distances, with the crease between them filled to a depth of k.
static inline float blend(float a, float b, float k) {
  float h = upper(k - fabsf(a - b), 0);
  return lower(a, b) - h * h / (4 * k);
}

// Hashes three numbers to one between 0 and 1.
static inline float chance(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t h = a * 0x8da6b343u + b * 0xd8163841u + c * 0xcb1ab31fu;
  h = (h ^ h >> 16) * 0x7feb352du;
  h = (h ^ h >> 15) * 0x846ca68bu;
  return ((h ^ h >> 16) >> 8) / 16777216.f;
}

// Returns smooth noise between -1 and 1.
static inline float noise(float x, float y, int layer) {
  int i = floorf(x), j = floorf(y);
  float u = ramp(0, 1, x - i), v = ramp(0, 1, y - j);
  return 2 * mix(mix(chance(i, j, layer), chance(i + 1, j, layer), u),
                 mix(chance(i, j + 1, layer), chance(i + 1, j + 1, layer), u), v) -
         1;
}
static inline float noise(V p) {
  int k = floorf(p.z);
  return mix(noise(p.x, p.y, k), noise(p.x, p.y, k + 1), ramp(0, 1, p.z - k));
}

// Returns the normal of a surface that is given by the distance to it.
template <class Distance>
static inline V slope(Distance distance, V p, float step) {
  V sum = {};
  for (int i = 0; i < 4; i++) {
    V corner = {i & 1 ? 1.f : -1.f, i & 2 ? 1.f : -1.f, i == 1 || i == 2 ? -1.f : 1.f};
    sum = sum + corner * distance(p + corner * step);
  }
  return unit(sum);
}

// A pixel's eight rays are traced together, one in each lane. An F holds a number for each lane, a
// Mask a yes or a no, and a W a vector.
constexpr int LANES = 8;
typedef float F __attribute__((vector_size(4 * LANES)));
typedef int Mask __attribute__((vector_size(4 * LANES)));
struct W {
  F x, y, z;
};
const F ZERO = {}, LANE = {0, 1, 2, 3, 4, 5, 6, 7};

#ifdef __AVX2__

// Packs a mask into one bit for each lane.
static inline unsigned bits(Mask m) { return _mm256_movemask_ps((F)m); }
static inline F root(F a) { return _mm256_sqrt_ps(a); }
static inline F lower(F a, F b) { return _mm256_min_ps(a, b); }
static inline F upper(F a, F b) { return _mm256_max_ps(a, b); }
#else
static inline unsigned bits(Mask m) {
  unsigned b = 0;
  for (int i = 0; i < LANES; i++) b |= (m[i] & 1) << i;
  return b;
}
static inline F root(F a) {
  for (int i = 0; i < LANES; i++) a[i] = sqrtf(a[i]);
  return a;
}
static inline F lower(F a, F b) { return a < b ? a : b; }
static inline F upper(F a, F b) { return a > b ? a : b; }
#endif
template <int K>
static inline F swapped(F a) {
  return __builtin_shuffle(a, Mask{0, 1, 2, 3, 4, 5, 6, 7} ^ K);
}

// Returns the greatest of the lanes.
static inline float most(F a) {
  a = upper(a, swapped<4>(a)), a = upper(a, swapped<2>(a));
  return upper(a[0], a[1]);
}
static inline float total(F a) {
  a += swapped<4>(a), a += swapped<2>(a);
  return a[0] + a[1];
}

// Copies a vector into every lane.
static inline W wide(V a) { return {ZERO + a.x, ZERO + a.y, ZERO + a.z}; }
static inline V lane(const W& a, int i) { return {a.x[i], a.y[i], a.z[i]}; }
static inline void put(W& a, int i, V b) { a.x[i] = b.x, a.y[i] = b.y, a.z[i] = b.z; }
static inline W operator+(W a, W b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline W operator-(W a, W b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline W operator*(W a, W b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline W operator*(W a, F k) { return {a.x * k, a.y * k, a.z * k}; }
static inline W either(Mask m, W a, W b) { return {m ? a.x : b.x, m ? a.y : b.y, m ? a.z : b.z}; }
static inline F dot(W a, W b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline F norm(W a) { return root(dot(a, a)); }
static inline W unit(W a) { return a * (1 / norm(a)); }
static inline F clamp(F a) { return lower(upper(a, ZERO), ZERO + 1); }
static inline F size(F a) { return upper(a, -a); }

// Returns the fractional part of positive numbers.
static inline F part(F a) {
  return a - __builtin_convertvector(__builtin_convertvector(a, Mask), F);
}

// Returns a close likeness of the sine of an angle that is given in whole turns.
static inline F wave(F turns) {
  F x = part(turns + 512) * 2 - 1, y = 4 * x * (size(x) - 1);
  return y * (.775f + .225f * size(y));
}
static inline F blend(F a, F b, float k) {
  F h = upper(k - size(a - b), ZERO);
  return lower(a, b) - h * h * (.25f / k);
}
static inline F load(const float* at) {
  F a;
  memcpy(&a, at, sizeof a);
  return a;
}
static inline void store(float* at, F a) { memcpy(at, &a, sizeof a); }
