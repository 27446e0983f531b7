#include "physics/dynamics/model/soft_body/cells.h"

namespace polhode {
namespace {

constexpr double flattestShare = 0.5;
constexpr double watchedShare = 0.8;

/// As a multiple of Young's modulus. Below about 1.2, the springs could hold a cell inside out.
constexpr double cellBulkModulus = 2;

/// A sheet that is turned out of the plane by more than this (as a cosine) has no inside in it.
constexpr double inPlaneCosine = 0.99;

} // namespace

Cells::Cells(const SoftBody& body, const SoftMesh& mesh, const Vec3& normal,
             const NodeValues& inverseMass)
    : normal_(normal) {
    const bool inPlane =
        std::abs(normal.dot(body.pose.orientation * Vec3::UnitY())) > inPlaneCosine;
    const auto* ring = std::get_if<SoftRing>(&body.form);
    const auto* lattice = std::get_if<Lattice>(&body.form);
    if (ring != nullptr && inPlane) {
        // A rim spring's stiffness, times the square of its arc.
        stiffness_ = body.stiffness * square(ring->radius) / ring->nodes;
        for (const auto& [hub, first, second] : mesh.triangles) {
            corners_.push_back({{hub, first, second, hub}});
        }
    } else if (lattice != nullptr && lattice->nodes[0] > 1 && lattice->nodes[2] > 1 &&
               (lattice->nodes[1] > 1 || inPlane)) {
        addLattice(*lattice);
        stiffness_ = cellBulkModulus * body.stiffness * lattice->size.prod() /
                     static_cast<double>(corners_.size());
    }
    std::vector<NodePair> cuts = body.cuts;
    for (NodePair& cut : cuts) {
        std::ranges::sort(cut);
    }
    std::ranges::sort(cuts);
    std::erase_if(corners_, [&](const Corner& corner) {
        return std::ranges::any_of(corner.nodes, [&](int a) {
            return std::ranges::any_of(corner.nodes, [&](int b) {
                return std::ranges::binary_search(cuts, NodePair{a, b});
            });
        });
    });
    NodeField rest(mesh.rest.size(), 3);
    for (int i = 0; i < rest.rows(); ++i) {
        rest.row(i) = body.pose.orientation * mesh.rest[i];
    }
    measure(rest, inverseMass);
}

void Cells::addLattice(const Lattice& lattice) {
    const auto [nx, ny, nz] = lattice.nodes;
    const auto stepsAt = [](int place, int count, int stride) {
        std::vector<int> steps;
        if (place > 0) {
            steps.push_back(-stride);
        }
        if (place + 1 < count || count == 1) {
            steps.push_back(count == 1 ? 0 : stride);
        }
        return steps;
    };
    for (int node = 0; node < nx * ny * nz; ++node) {
        for (const int x : stepsAt(node % nx, nx, 1)) {
            for (const int y : stepsAt(node / nx % ny, ny, nx)) {
                for (const int z : stepsAt(node / (nx * ny), nz, nx * ny)) {
                    corners_.push_back({{node, node + x, node + z, node + y}});
                }
            }
        }
    }
}

// Gershgorin's bound, for cells that have kept their breadth.
void Cells::measure(const NodeField& rest, const NodeValues& inverseMass) {
    NodeValues sums = NodeValues::Zero(inverseMass.size());
    for (Corner& corner : corners_) {
        corner.inverseRest = 1 / sidesOf(corner, rest).determinant();
        const std::array gradients = gradientsOf(corner, rest);
        double whole = 0;
        for (const Vec3& gradient : gradients) {
            whole += gradient.norm();
        }
        safeTravel_ = std::min(safeTravel_, (watchedShare - flattestShare) / whole);
        for (std::size_t k = 0; k < gradients.size(); ++k) {
            sums[corner.nodes[k]] += stiffness_ * gradients[k].norm() * whole;
        }
    }
    fastestSquared_ = sums.cwiseProduct(inverseMass).maxCoeff();
}

Mat3 Cells::sidesOf(const Corner& corner, const NodeField& positions) const {
    const auto [node, first, second, third] = corner.nodes;
    Mat3 sides;
    sides.col(0) = positions.row(first) - positions.row(node);
    sides.col(1) = positions.row(second) - positions.row(node);
    sides.col(2) = third == node ? normal_ : Vec3(positions.row(third) - positions.row(node));
    return sides;
}

double Cells::shareOf(const Corner& corner, const NodeField& positions) const {
    return corner.inverseRest * sidesOf(corner, positions).determinant();
}

std::array<Vec3, 4> Cells::gradientsOf(const Corner& corner, const NodeField& positions) const {
    const Mat3 sides = sidesOf(corner, positions);
    const auto across = [&](int i, int j) -> Vec3 {
        return corner.inverseRest * sides.col(i).cross(sides.col(j));
    };
    const Vec3 third = corner.nodes[3] == corner.nodes[0] ? Vec3::Zero() : across(0, 1);
    return {-across(1, 2) - across(2, 0) - third, across(1, 2), across(2, 0), third};
}

void Cells::findSqueezed(const NodeField& positions, std::vector<int>& squeezed) const {
    squeezed.clear();
    for (int i = 0; i < std::ssize(corners_); ++i) {
        if (shareOf(corners_[i], positions) < watchedShare) {
            squeezed.push_back(i);
        }
    }
}

void Cells::addForces(std::span<const int> squeezed, const NodeField& positions,
                      Columns& forces) const {
    for (const int i : squeezed) {
        const Corner& corner = corners_[i];
        if (const double lack = flattestShare - shareOf(corner, positions); lack > 0) {
            const std::array gradients = gradientsOf(corner, positions);
            for (std::size_t k = 0; k < gradients.size(); ++k) {
                for (int axis = 0; axis < 3; ++axis) {
                    forces[axis][corner.nodes[k]] +=
                        static_cast<float>(stiffness_ * lack * gradients[k][axis]);
                }
            }
        }
    }
}

double Cells::energy(const NodeField& positions) const {
    double twice = 0;
    for (const Corner& corner : corners_) {
        twice += stiffness_ * square(std::max(0.0, flattestShare - shareOf(corner, positions)));
    }
    return twice / 2;
}

} // namespace polhode
