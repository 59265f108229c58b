// Drives Recast and Detour (Debian's librecast-dev) for the benchmark, with RecastDemo's default agent.
//   recast bake  LEVEL.obj         the milliseconds of the fastest of solo, 64-cell and 128-cell tiles
//   recast pairs LEVEL.obj COUNT   connected pairs that need at least one bend, six numbers a line
//   recast path  LEVEL.obj PAIRS   each pair's microseconds and metres; -1 metres if there is no path
// The level holds only `v` lines and `f` lines of three plain indices.
#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

using Point = std::array<float, 3>;
struct Trip { Point from, to; };
struct Spot { dtPolyRef poly = 0; Point at{}; };
struct Level {
  std::vector<float> vertices;
  std::vector<int> triangles;
  float low[3], high[3];
};

static const float CELL = .3f, RADIUS = .6f, CELL_HEIGHT = .2f, HEIGHT = 2, STEP = .9f, SLOPE = 45;
static const int MAX_PATH = 16384;
// As in src/measure.rs.
static const int BAKE_ROUNDS = 5, QUERY_ROUNDS = 3;
static const dtQueryFilter FILTER;
static uint64_t seed = 1;

static float random_unit() {
  seed = seed * 6364136223846793005ull + 1442695040888963407ull;
  return (seed >> 40) / 16777216.f;
}

static double now_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

static void need(bool holds, const char* what) {
  if (!holds) fprintf(stderr, "recast: failed: %s\n", what), exit(1);
}

static Level read_level(const char* path) {
  Level level;
  std::ifstream file(path);
  need(file.good(), "open the level");
  for (char kind; file >> kind;)
    for (int i = 0; i < 3; i++) {
      double number = 0;
      file >> number;
      if (kind == 'v') level.vertices.push_back(number);
      else level.triangles.push_back(int(number) - 1);
    }
  rcCalcBounds(level.vertices.data(), level.vertices.size() / 3, level.low, level.high);
  return level;
}

static std::vector<Trip> read_trips(const char* path) {
  std::vector<Trip> trips;
  std::ifstream file(path);
  need(file.good(), "open the pairs");
  for (Trip trip; file >> trip.from[0] >> trip.from[1] >> trip.from[2] >> trip.to[0] >> trip.to[1] >> trip.to[2];) trips.push_back(trip);
  return trips;
}

// ---- Baking

struct TileData { unsigned char* bytes = nullptr; int size = 0; };

static TileData bake_tile(const Level& level, const std::vector<int>& triangles, const float* low, const float* high,
                          int width, int depth, int border, int tile_x, int tile_z) {
  rcContext log(false);
  int height = ceilf(HEIGHT / CELL_HEIGHT), step = floorf(STEP / CELL_HEIGHT);
  int triangle_count = triangles.size() / 3, vertex_count = level.vertices.size() / 3;
  auto* solid = rcAllocHeightfield();
  need(rcCreateHeightfield(&log, *solid, width, depth, low, high, CELL, CELL_HEIGHT), "heightfield");
  std::vector<unsigned char> areas(triangle_count);
  rcMarkWalkableTriangles(&log, SLOPE, level.vertices.data(), vertex_count, triangles.data(), triangle_count, areas.data());
  need(rcRasterizeTriangles(&log, level.vertices.data(), vertex_count, triangles.data(), areas.data(), triangle_count, *solid, step), "rasterise");
  rcFilterLowHangingWalkableObstacles(&log, step, *solid);
  rcFilterLedgeSpans(&log, height, step, *solid);
  rcFilterWalkableLowHeightSpans(&log, height, *solid);
  auto* open = rcAllocCompactHeightfield();
  need(rcBuildCompactHeightfield(&log, height, step, *solid, *open), "compact");
  rcFreeHeightField(solid);
  need(rcErodeWalkableArea(&log, ceilf(RADIUS / CELL), *open), "erode");
  need(rcBuildDistanceField(&log, *open) && rcBuildRegions(&log, *open, border, 64, 400), "regions");
  auto* contours = rcAllocContourSet();
  need(rcBuildContours(&log, *open, 1.3f, int(12 / CELL), *contours), "contours");
  auto* polys = rcAllocPolyMesh();
  auto* detail = rcAllocPolyMeshDetail();
  TileData data;
  if (contours->nconts) {
    need(rcBuildPolyMesh(&log, *contours, 6, *polys), "polygons");
    need(rcBuildPolyMeshDetail(&log, *polys, *open, CELL * 6, CELL_HEIGHT, *detail), "detail");
    std::fill(polys->flags, polys->flags + polys->npolys, 1);
    dtNavMeshCreateParams p{};
    p.verts = polys->verts, p.vertCount = polys->nverts, p.polys = polys->polys, p.polyCount = polys->npolys, p.nvp = 6;
    p.polyAreas = polys->areas, p.polyFlags = polys->flags;
    p.detailMeshes = detail->meshes, p.detailVerts = detail->verts, p.detailVertsCount = detail->nverts;
    p.detailTris = detail->tris, p.detailTriCount = detail->ntris;
    p.walkableHeight = HEIGHT, p.walkableRadius = RADIUS, p.walkableClimb = STEP, p.cs = CELL, p.ch = CELL_HEIGHT;
    p.tileX = tile_x, p.tileY = tile_z, p.buildBvTree = true;
    dtVcopy(p.bmin, polys->bmin), dtVcopy(p.bmax, polys->bmax);
    dtCreateNavMeshData(&p, &data.bytes, &data.size);
  }
  rcFreeCompactHeightfield(open), rcFreeContourSet(contours), rcFreePolyMesh(polys), rcFreePolyMeshDetail(detail);
  return data;
}

static dtNavMesh* single_tile_mesh(TileData data) {
  auto* mesh = dtAllocNavMesh();
  need(data.bytes && dtStatusSucceed(mesh->init(data.bytes, data.size, DT_TILE_FREE_DATA)), "a non-empty navmesh");
  return mesh;
}

static dtNavMesh* bake(const Level& level, int tile) {
  int width, depth;
  rcCalcGridSize(level.low, level.high, CELL, &width, &depth);
  if (!tile) return single_tile_mesh(bake_tile(level, level.triangles, level.low, level.high, width, depth, 0, 0, 0));

  int columns = (width + tile - 1) / tile, rows = (depth + tile - 1) / tile, border = int(ceilf(RADIUS / CELL)) + 3;
  float side = tile * CELL, pad = border * CELL;
  dtNavMeshParams p{};
  dtVcopy(p.orig, level.low), p.tileWidth = p.tileHeight = side;
  int tile_bits = std::min(14u, dtIlog2(dtNextPow2(columns * rows)));
  p.maxTiles = 1 << tile_bits, p.maxPolys = 1 << (22 - tile_bits);
  auto* mesh = dtAllocNavMesh();
  need(dtStatusSucceed(mesh->init(&p)), "tiled navmesh");

  std::vector<std::vector<int>> bins(columns * rows);
  for (size_t i = 0; i < level.triangles.size(); i += 3) {
    const int* corner = &level.triangles[i];
    auto span = [&](int axis, int count) {
      auto [lo, hi] = std::minmax({level.vertices[corner[0] * 3 + axis], level.vertices[corner[1] * 3 + axis], level.vertices[corner[2] * 3 + axis]});
      return std::pair{std::max(0, int(floorf((lo - pad - level.low[axis]) / side))), std::min(count - 1, int(floorf((hi + pad - level.low[axis]) / side)))};
    };
    auto [x0, x1] = span(0, columns);
    auto [z0, z1] = span(2, rows);
    for (int z = z0; z <= z1; z++)
      for (int x = x0; x <= x1; x++) bins[z * columns + x].insert(bins[z * columns + x].end(), corner, corner + 3);
  }
  for (int z = 0; z < rows; z++)
    for (int x = 0; x < columns; x++) {
      if (bins[z * columns + x].empty()) continue;
      float low[] = {level.low[0] + x * side - pad, level.low[1], level.low[2] + z * side - pad};
      float high[] = {low[0] + side + 2 * pad, level.high[1], low[2] + side + 2 * pad};
      TileData data = bake_tile(level, bins[z * columns + x], low, high, tile + 2 * border, tile + 2 * border, border, x, z);
      if (data.bytes) need(dtStatusSucceed(mesh->addTile(data.bytes, data.size, DT_TILE_FREE_DATA, 0, nullptr)), "add a tile");
    }
  return mesh;
}

// ---- Queries

struct Router {
  dtNavMeshQuery* query = dtAllocNavMeshQuery();
  std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_PATH);
  std::vector<Point> corners = std::vector<Point>(MAX_PATH);
  int corner_count = 0;

  explicit Router(dtNavMesh* mesh) { query->init(mesh, 65535); }
  Spot random_spot() {
    Spot s;
    query->findRandomPoint(&FILTER, random_unit, &s.poly, s.at.data());
    return s;
  }
  Spot snap(const Point& p) {
    Spot s;
    float extents[] = {HEIGHT, 2 * HEIGHT, HEIGHT};
    query->findNearestPoly(p.data(), extents, &FILTER, &s.poly, s.at.data());
    return s;
  }
  bool route(const Spot& a, const Spot& b) {
    int count = corner_count = 0;
    if (a.poly && b.poly) query->findPath(a.poly, b.poly, a.at.data(), b.at.data(), &FILTER, corridor.data(), &count, MAX_PATH);
    if (!count || corridor[count - 1] != b.poly) return false;
    query->findStraightPath(a.at.data(), b.at.data(), corridor.data(), count, corners[0].data(), nullptr, nullptr, &corner_count, MAX_PATH);
    return true;
  }
  double length() const {
    double metres = 0;
    for (int i = 1; i < corner_count; i++) metres += dtVdist(corners[i - 1].data(), corners[i].data());
    return metres;
  }
};

static void run_bake(const Level& level) {
  double best = INFINITY;
  for (int tile : {0, 64, 128})
    for (int round = 0; round < BAKE_ROUNDS; round++) {
      double start = now_ms();
      dtNavMesh* mesh = bake(level, tile);
      best = std::min(best, now_ms() - start);
      dtFreeNavMesh(mesh);
    }
  printf("%.3f\n", best);
}

static void run_pairs(const Level& level, int count) {
  Router router(bake(level, 0));
  for (int tries = 200 * count; count > 0 && tries > 0; tries--) {
    Spot from = router.random_spot(), to = router.random_spot();
    if (!router.route(from, to) || router.corner_count <= 2) continue;
    printf("%.4f %.4f %.4f %.4f %.4f %.4f\n", from.at[0], from.at[1], from.at[2], to.at[0], to.at[1], to.at[2]);
    count--;
  }
}

static void run_paths(const Level& level, const std::vector<Trip>& trips) {
  Router router(bake(level, 0));
  std::vector<double> microseconds(trips.size(), INFINITY), metres(trips.size());
  for (int round = 0; round < QUERY_ROUNDS; round++)
    for (size_t i = 0; i < trips.size(); i++) {
      double start = now_ms();
      bool complete = router.route(router.snap(trips[i].from), router.snap(trips[i].to));
      microseconds[i] = std::min(microseconds[i], (now_ms() - start) * 1e3);
      metres[i] = complete ? router.length() : -1;
    }
  for (size_t i = 0; i < trips.size(); i++) printf("%.3f %.4f\n", microseconds[i], metres[i]);
}

int main(int argc, char** argv) {
  need(argc > 2, "arguments: see the top of recast.cpp");
  std::string command = argv[1];
  Level level = read_level(argv[2]);
  if (command == "bake") run_bake(level);
  else if (command == "pairs" && argc == 4) run_pairs(level, atoi(argv[3]));
  else if (command == "path" && argc == 4) run_paths(level, read_trips(argv[3]));
  else need(false, "arguments: see the top of recast.cpp");
}
