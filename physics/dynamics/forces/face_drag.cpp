#include "physics/dynamics/forces/face_drag.h"

#include "physics/core/simd.h"

#include <algorithm>

namespace polhode {
namespace {

/// What is kept of each node, side by side, so that a corner's position and breeze are read as one
/// pack.
enum AirVector : std::size_t {
    AirPosition, ///< from the first node
    AirBreeze,   ///< the air's velocity past it, and its inverse mass
    AirForce,
};

using AirNode = decltype(NodeLoad::scratch)::value_type;

POLHODE_INLINE void describeAir(const SoftBodyModel* model, const SoftBodyState* state, Vec3 wind,
                                AirNode* nodes) {
    const Eigen::Index count = model->mass.size();
    const double* x = state->positions.data();
    const double* v = state->velocities.data();
    const double* inverseMass = model->inverseMass.data();
    const Vec3 first = state->positions.row(0);
    const auto inSingle = [](const WidePack::Lanes& lanes) __attribute__((always_inline)) {
        using Four = float __attribute__((vector_size(sizeof(Eigen::Vector4f))));
        const Four single = __builtin_convertvector(lanes, Four);
        return Eigen::Vector4f(single[0], single[1], single[2], single[3]);
    };
    for (Eigen::Index i = 0; i < count; ++i) {
        nodes[i][AirPosition] = inSingle(WidePack::Lanes{x[i], x[count + i], x[2 * count + i], 0} -
                                         WidePack::Lanes{first.x(), first.y(), first.z(), 0});
        nodes[i][AirBreeze] =
            inSingle(WidePack::Lanes{wind.x(), wind.y(), wind.z(), 0} -
                     WidePack::Lanes{v[i], v[count + i], v[2 * count + i], -inverseMass[i]});
        nodes[i][AirForce].setZero();
    }
}

/// Eight faces at a time.
POLHODE_INLINE void addFaceDrag(float factor, float duration, const NodeTriple* faces,
                                std::size_t count, AirNode* nodes) {
    for (std::size_t start = 0; start < count; start += packSize) {
        std::array<std::array<Pack, packSize>, 2> rows; // two sides, and the sum of the corners
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < packSize; ++lane) {
            const NodeTriple& face = faces[std::min(start + lane, count - 1)];
            const Pack a = loadPack(nodes[face[0]][AirPosition].data());
            const Pack b = loadPack(nodes[face[1]][AirPosition].data());
            const Pack c = loadPack(nodes[face[2]][AirPosition].data());
            rows[0][lane].lanes =
                __builtin_shufflevector((b - a).lanes, (c - a).lanes, 0, 1, 2, 3, 8, 9, 10, 11);
            rows[1][lane] = a + b + c;
        }
        const std::array sides = transposed(rows[0]);
        const std::array sums = transposed(rows[1]);
        const PackVec twiceArea =
            cross({sides[0], sides[1], sides[2]}, {sides[4], sides[5], sides[6]});
        const Pack flux = dot(twiceArea, {sums[4], sums[5], sums[6]}) / filled(6);
        const Pack resistance = factor * larger(flux, -flux);
        // Within a tick the air may bring a face to its own speed, but not past it.
        const Pack overshoot = 2 * duration * resistance * sums[7];
        const Pack divisor = 1.5F * dot(twiceArea, twiceArea) * larger(overshoot, filled(1));
        const PackVec force =
            resistance * flux / (divisor + filled(std::numeric_limits<float>::min())) * twiceArea;
        const std::array ofFaces = transposed({force.x, force.y, force.z, {}, {}, {}, {}, {}});
        for (std::size_t lane = 0; lane < std::min<std::size_t>(packSize, count - start); ++lane) {
            const Eigen::Vector4f onCorner =
                Eigen::Vector4f::Map(reinterpret_cast<const float*>(&ofFaces[lane]));
#pragma GCC unroll 3
            for (const int node : faces[start + lane]) {
                nodes[node][AirForce] += onCorner;
            }
        }
    }
}

} // namespace

void findFaceDrag(const SoftBodyModel& model, const SoftBodyState& state, double factor,
                  double duration, NodeLoad& load) {
    const Eigen::Index count = model.mass.size();
    load.forces.resize(count, 3);
    load.scratch.resize(count);
    AirNode* nodes = load.scratch.data();
    const std::vector<NodeTriple>& faces = model.mesh->triangles;
    vectorised<describeAir>(&model, &state, load.medium, nodes);
    vectorised<addFaceDrag>(static_cast<float>(factor), static_cast<float>(duration), faces.data(),
                            faces.size(), nodes);
    for (Eigen::Index i = 0; i < count; ++i) {
        load.forces.row(i) = nodes[i][AirForce].head<3>();
    }
}

void addFlutterDrag(const SoftBodyModel& model, const SoftBodyState& state, double duration,
                    NodeLoad& load) {
    for (Eigen::Index i = 0; model.flutterFactor > 0 && i < model.mass.size(); ++i) {
        const Vec3 breeze = model.freePart(load.medium - Vec3(state.velocities.row(i)));
        // Within a tick the air may bring a node to its own speed, but not past it.
        const double rate = std::min(model.flutterFactor * breeze.norm(), 1 / duration);
        load.forces.row(i) += (model.mass[i] * rate * breeze).cast<float>();
    }
}

} // namespace polhode
