#include "physics/dynamics/exact/contacts/clusters.h"

namespace polhode {
namespace {

// As shares of the smaller body's radius.
constexpr double spotGapShare = 2e-3;       ///< within which a point touches, or is about to
constexpr double sameSpotShare = 5e-3;      ///< within which two pairs touch at one place
constexpr double widestClusterShare = 0.25; ///< beyond which friction depends on the layout

/// A contact has one tangent plane, so its normals stay within this (rad) of each other.
constexpr double widestClusterAngle = 0.6;

/// A pair that lies flat is joined across seams instead.
bool mayCluster(const PiecePair& pair, const Manifold& manifold) {
    return (pair.a->collider.isPatch() || pair.b->collider.isPatch()) && manifold.axis.isZero(0) &&
           (pair.remembered == nullptr || !pair.remembered->startedInside);
}

} // namespace

void ClusterFinder::join(const Model& model, std::span<PiecePair> pairs,
                         std::span<const Manifold> manifolds, std::span<int> firsts) {
    spots_.clear();
    boxes_.clear();
    for (int i = 0; i < std::ssize(pairs); ++i) {
        if (!mayCluster(pairs[i], manifolds[i])) {
            continue;
        }
        const PairKey& key = pairs[i].key;
        const double radius =
            std::min(model.bodies[key.bodyA].radius, model.bodies[key.bodyB].radius);
        Spot spot{i, widestClusterShare * radius};
        for (const ContactPoint& point : manifolds[i].points()) {
            if (point.gap <= spotGapShare * radius) {
                spot.positions.extend(point.position);
                spot.normals.extend(point.normal);
            }
        }
        if (!spot.positions.isEmpty()) {
            spots_.push_back(spot);
            boxes_.push_back(widened(spot.positions, sameSpotShare * radius));
        }
    }
    if (spots_.size() < 2) {
        return;
    }
    sets_.reset(spots_.size());
    tree_.build(boxes_);
    for (int i = 0; i < std::ssize(spots_); ++i) {
        const auto tryJoining = [&](int k) {
            const Spot& one = spots_[sets_.find(i)];
            const Spot& other = spots_[sets_.find(k)];
            const Bounds positions = one.positions.merged(other.positions);
            const Bounds normals = one.normals.merged(other.normals);
            const PiecePair& first = pairs[one.pair];
            const PiecePair& second = pairs[other.pair];
            if (first.key.bodyB == second.key.bodyB && first.a->material == second.a->material &&
                first.b->material == second.b->material && positions.sizes().norm() <= one.widest &&
                normals.sizes().norm() <= widestClusterAngle) {
                sets_.unite(i, k);
                spots_[sets_.find(i)].positions = positions;
                spots_[sets_.find(i)].normals = normals;
            }
        };
        tree_.forEachOverlap(boxes_[i], tryJoining, i);
    }
    for (int i = 0; i < std::ssize(spots_); ++i) {
        const int own = spots_[i].pair;
        if (const int first = spots_[sets_.find(i)].pair; first != own) {
            firsts[own] = first;
            pairs[own].isInCluster = pairs[first].isInCluster = true;
        }
    }
}

} // namespace polhode
