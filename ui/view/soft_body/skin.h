#pragma once

#include "physics/scene/frame/soft_sample.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "ui/drawing/figure.h"

namespace polhode::ui {

/// What is drawn over a soft body's nodes. Its triangles are fixed, and its vertices follow.
class Skin {
public:
    Skin() = default;
    Skin(const Skin&) = delete;
    Skin& operator=(const Skin&) = delete;
    virtual ~Skin() = default;

    /// Positions are relative to the centre of mass. Outward directions are needed, and computed,
    /// only if `outlined`.
    virtual std::vector<LiveVertex> vertices(const SoftSample& sample, bool outlined) const = 0;

    std::shared_ptr<const Figure> figure;
    /// Polylines of nodes along its free edges and its creases.
    std::vector<std::vector<int>> borders;
    /// Links that no triangle shows: a ring's spokes, and the threads that a cut has left.
    std::vector<NodePair> threads;
};

/// The skin of a cloth, a sheet or a block: smooth, except at the creases of its rest shape.
std::unique_ptr<Skin> surfaceSkinOf(const SoftMesh& mesh);

/// A tube along a rod, or a tyre inside a ring's rim.
std::unique_ptr<Skin> tubeSkinOf(const SoftBody& body, const SoftMesh& mesh);

} // namespace polhode::ui
