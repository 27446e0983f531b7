#include "physics/dynamics/model/soft_body/yarns.h"

#include "physics/dynamics/model/soft_body/yarn_kernels.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

constexpr int mostYarnSweeps = 16;

/// The columns of a `YarnSolver`. Directions take three.
enum YarnColumn { Along = 0, Excess = 3, InversePivot, Multiplier, Impulse, Added, YarnColumns };

YarnArrays arraysOf(const YarnFamily& family, Columns& columns) {
    return {family.compliance.size(),
            family.offset,
            family.constants[0],
            family.constants[1],
            family.constants[2],
            columns[Along],
            columns[Along + 1],
            columns[Along + 2],
            columns[Excess],
            columns[InversePivot],
            columns[Multiplier],
            columns[Impulse],
            columns[Added]};
}

/// The weft's lines are the rows of the grid. This is their system with them as its columns.
Tridiagonals turnedSystem(Index rows, Index rowLength, Columns& turned) {
    return {rowLength * inWholePacks(rows), inWholePacks(rows), turned[0], turned[1], turned[2]};
}

} // namespace

YarnFamily::YarnFamily(const SoftMesh& mesh, bool isWeft, int rowLength,
                       const NodeValues& inverseMass)
    : offset(isWeft ? 1 : rowLength), present(NodeValues::Zero(inverseMass.size())),
      compliance(present) {
    for (const SoftSpring& spring : mesh.springs) {
        if (spring.isThread && (spring.a / rowLength == spring.b / rowLength) == isWeft &&
            inverseMass[spring.a] + inverseMass[spring.b] > 0) {
            restLength = spring.restLength;
            present[spring.a] = 1;
            compliance[spring.a] = 1 / spring.stiffness;
            empty = false;
            crossingTime =
                std::min(crossingTime, std::sqrt(mesh.masses[spring.a] / spring.stiffness));
        }
    }
    const Index nodes = inverseMass.size();
    constants.reset(3, nodes, offset);
    Eigen::VectorXf::Map(constants[0], nodes) = inverseMass.cast<float>();
    Eigen::VectorXf::Map(constants[1], nodes) = present.cast<float>();
    Eigen::VectorXf::Map(constants[2], nodes) = compliance.cast<float>();
}

double YarnFamily::energy(const NodeValues& tensions) const {
    return tensions.cwiseAbs2().dot(compliance) / 2;
}

double YarnFamily::swingSquared(const NodeValues& tensions, const NodeValues& inverseMass) const {
    const Index count = tensions.size() - offset;
    if (empty) {
        return 0;
    }
    return 2 * vectorised<greatestPull>(count, offset, tensions.data(), inverseMass.data()) /
           restLength;
}

void YarnSolver::attach(std::span<const YarnFamily> families, SoftBodyState& state) {
    families_ = families;
    state_ = &state;
    if (families.empty()) {
        return;
    }
    const Index nodes = state.positions.rows();
    const Index rowLength = families[1].offset;
    for (std::size_t k = 0; k < families.size(); ++k) {
        columns_[k].reset(YarnColumns, nodes, families[k].offset);
    }
    velocities_.reset(3, nodes, rowLength);
    const Index rows = inWholePacks(nodes / rowLength);
    turned_.reset(3, inWholePacks(rowLength) * rows, rows);
}

void YarnSolver::pushNodes() {
    vectorised<pullYarns>(arraysOf(families_[0], columns_[0]), arraysOf(families_[1], columns_[1]),
                          state_->velocities.data());
}

void YarnSolver::begin(double kick, double step) {
    kick_ = kick;
    step_ = step;
    span_ = std::max(step, kick);
    if (families_.empty() || kick == 0) {
        return;
    }
    for (std::size_t k = 0; k < families_.size(); ++k) {
        const YarnArrays t = arraysOf(families_[k], columns_[k]);
        vectorised<measureYarns>(t, families_[k].restLength, static_cast<float>(kick),
                                 static_cast<float>(step), state_->positions.data(),
                                 state_->tensions[k].data());
        vectorised<coupleYarns>(t, static_cast<float>(1 / (kick_ * span_)));
    }
    const YarnArrays weft = arraysOf(families_[0], columns_[0]);
    const Index rowLength = families_[1].offset;
    const Index rows = weft.nodes / rowLength;
    const Tridiagonals turned = turnedSystem(rows, rowLength, turned_);
    weft.inversePivot[weft.nodes - 1] = 1; // the last node starts no yarn
    vectorised<transposeGrid>(rows, rowLength, weft.inversePivot, turned.inversePivot);
    vectorised<transposeGrid>(rows, rowLength, weft.multiplier, turned.multiplier);
    vectorised<factoriseTridiagonals>(turned);
    vectorised<factoriseTridiagonals>(arraysOf(families_[1], columns_[1]).system());
    pushNodes();
}

double YarnSolver::sweep(std::size_t family) {
    const YarnArrays t = arraysOf(families_[family], columns_[family]);
    vectorised<measureGrowth>(t, static_cast<float>(families_[family].restLength),
                              static_cast<float>(step_), static_cast<float>(1 / span_),
                              velocities_[0], velocities_.stride());
    if (family == 0) {
        const Index rowLength = families_[1].offset;
        const Index rows = t.nodes / rowLength;
        const Tridiagonals turned = turnedSystem(rows, rowLength, turned_);
        vectorised<transposeGrid>(rows, rowLength, t.impulse, turned.values);
        vectorised<solveTridiagonals>(turned);
        vectorised<restoreGrid>(rows, rowLength, turned.values, t.impulse);
    } else {
        vectorised<solveTridiagonals>(t.system());
    }
    return vectorised<tightenYarns>(t, static_cast<float>(1 / kick_), velocities_[0],
                                    velocities_.stride());
}

double YarnSolver::solve() {
    if (families_.empty() || kick_ == 0) {
        return 0;
    }
    const NodeField& v = state_->velocities;
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<copyVelocities>(v.rows(), v.col(axis).data(), velocities_[axis]);
    }
    for (Columns& columns : columns_) {
        std::fill_n(columns[Added], v.rows(), 0.0F);
    }
    double error = 0;
    double ofWarp = infinity;
    for (int count = 0; count < mostYarnSweeps && ofWarp > yarnTolerance; ++count) {
        const double ofWeft = sweep(0);
        ofWarp = sweep(1);
        error = std::max({error, ofWeft, ofWarp});
    }
    for (std::size_t k = 0; k < families_.size(); ++k) {
        vectorised<addTensions>(arraysOf(families_[k], columns_[k]), static_cast<float>(1 / kick_),
                                state_->tensions[k].data());
    }
    pushNodes();
    return error;
}

double YarnSolver::work(const NodeField& earlier) {
    if (families_.empty() || kick_ == 0) {
        return 0;
    }
    const NodeField& v = state_->velocities;
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<copySums>(v.rows(), earlier.col(axis).data(), v.col(axis).data(),
                             velocities_[axis]);
    }
    double power = 0;
    for (std::size_t k = 0; k < families_.size(); ++k) {
        const YarnArrays t = arraysOf(families_[k], columns_[k]);
        vectorised<measurePower>(t, state_->tensions[k].data(), velocities_[0],
                                 velocities_.stride());
        power += vectorised<sumOfFloats>(t.nodes, t.impulse);
    }
    return kick_ * power / 2;
}

} // namespace polhode
