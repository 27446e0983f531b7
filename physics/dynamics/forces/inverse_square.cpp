#include "physics/core/error.h"
#include "physics/core/simd.h"
#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <ranges>
#include <utility>

namespace polhode {

namespace {

constexpr double coulombConstant = 8.9875517923e9;

/// Added to every distance in quadrature (m), so that two centres may coincide.
constexpr double pairCore = 1e-9;

/// A body's sums are its force, then its stiffness (the sum of force over distance), and then the
/// energy of its pairs with the bodies before it.
enum PairSum { PairStiffness = 3, PairEnergy, PairSums };

/// Each pair is visited once. The columns of `at` and `sums` have `rows` rows, which fill whole
/// packs. `earlier` starts as zeros and takes each strength in turn, so that lanes from i on add
/// nothing.
POLHODE_INLINE void sumPairs(Eigen::Index count, Eigen::Index rows, double constant,
                             const double* strengths, const double* at, double* earlier,
                             double* sums) {
    for (Eigen::Index i = 0; i < count; ++i) {
        const double scale = constant * strengths[i];
        const std::array here{at[i], at[rows + i], at[2 * rows + i]};
        std::array<WidePack, PairSums> own;
        for (Eigen::Index j = 0; j < i; j += widePackSize) {
            const WidePack x = here[0] - loadPack(at + j);
            const WidePack y = here[1] - loadPack(at + rows + j);
            const WidePack z = here[2] - loadPack(at + 2 * rows + j);
            const WidePack nearness = 1 / rootOf(x * x + y * y + z * z + square(pairCore));
            const WidePack u = scale * loadPack(earlier + j) * nearness;
            const WidePack k = u * nearness * nearness;
            const std::array<WidePack, PairSums> terms{k * x, k * y, k * z, sizeOf(k), u};
#pragma GCC unroll 5
            for (int n = 0; n < PairSums; ++n) {
                own[n] = own[n] + terms[n];
                double* others = sums + n * rows + j;
                if (n < PairEnergy) {
                    storePack(others, n < PairStiffness ? loadPack(others) - terms[n]
                                                        : loadPack(others) + terms[n]);
                }
            }
        }
        for (int n = 0; n < PairSums; ++n) {
            sums[n * rows + i] = sumOf(own[n]);
        }
        earlier[i] = strengths[i];
    }
}

/// U = C s1 s2 / r for each pair of centres of mass, where s is a mass or a charge.
class InverseSquare final : public ForceLaw {
public:
    InverseSquare(const Model& model, double constant, double BodyModel::* strength,
                  ForceKind arrowKind)
        : ForceLaw(Account::Potential, arrowKind), constant_(constant),
          places_(model.bodies.size()) {
        for (int i = 0; i < std::ssize(model.bodies); ++i) {
            places_[i] = std::ssize(bodies_);
            if (model.bodies[i].*strength != 0) {
                bodies_.push_back(i);
            }
        }
        strengths_.resize(std::ssize(bodies_));
        for (const int body : bodies_) {
            strengths_[places_[body]] = model.bodies[body].*strength;
        }
    }

    std::span<const int> bodies() const override { return bodies_; }
    Load loadOn(const Subject& body) const override { return {{sumsFor(body).head<3>()}}; }
    /// By Gershgorin's theorem no squared frequency exceeds twice the greatest sum of a body's
    /// stiffnesses over its mass.
    double fastestRate(const Subject& body) const override {
        const double rate = std::sqrt(2 * sumsFor(body)[PairStiffness] / body.model.mass);
        if (body.state.motion == Motion::Dynamic && rate * shortestAccurateStep > mostPhase) {
            throwTooNear(body);
        }
        return orbitSafety * rate;
    }

    double potential(const Subject& body) const override {
        const Configuration::Memo* memo = memoFor(body);
        return (memo != nullptr ? memo->results : sumsAt(centersSeenBy(body)))
            .col(PairEnergy)
            .sum();
    }

private:
    /// An orbit lasts for many turns, and its nearest pass sets its error, so it gets steps this
    /// much shorter than an oscillation's.
    static constexpr double orbitSafety = 4;
    /// The most (rad) of its motion that the shortest step may cover.
    static constexpr double mostPhase = 0.1;

    /// Past here the shortest step would give the pair energy from nowhere.
    [[noreturn]] void throwTooNear(const Subject& body) const {
        Eigen::Index other = 0;
        stiffnessesAt(centersSeenBy(body), places_[body.index]).abs().maxCoeff(&other);
        const Model& model = *body.others.tickStart.model;
        const auto name = [&](int i) { return nameOf(*model.scene, model.bodies.idOf(i)); };
        throw DivergenceError(fmt::format("{} and {}: at {:g} s their centres are so near that the "
                                          "force between them changes too quickly to follow; keep "
                                          "their centres apart",
                                          name(body.index), name(bodies_[other]), body.time));
    }

    Eigen::ArrayX3d centersSeenBy(const Subject& body) const {
        Eigen::ArrayX3d centers(strengths_.size(), 3);
        for (const int other : bodies_) {
            centers.row(places_[other]) = other == body.index
                                              ? body.now.place.position
                                              : body.others.of(other).place.position;
        }
        return centers;
    }

    /// A row for each body, and then rows of zeros.
    Eigen::ArrayXXd sumsAt(const Eigen::ArrayX3d& centers) const {
        const Eigen::Index count = centers.rows();
        const Eigen::Index rows = (count + widePackSize - 1) / widePackSize * widePackSize;
        Eigen::ArrayX4d padded = Eigen::ArrayX4d::Zero(rows, 4);
        padded.topLeftCorner(count, 3) = centers;
        Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(rows, PairSums);
        vectorised<sumPairs>(count, rows, constant_, strengths_.data(), padded.data(),
                             padded.col(3).data(), sums.data());
        return sums;
    }

    /// Null unless the bodies are still.
    const Configuration::Memo* memoFor(const Subject& body) const {
        Configuration::Memo* memo = body.others.memoOf(*this);
        if (memo != nullptr && !std::exchange(memo->isChecked, true)) {
            // A step begins where the last one ended, and so does a tick.
            if (Eigen::ArrayX3d centers = centersSeenBy(body);
                memo->centers.rows() == 0 || (centers != memo->centers).any()) {
                memo->centers = std::move(centers);
                memo->results = sumsAt(memo->centers);
            }
        }
        return memo;
    }

    /// The force over the distance, between the i-th body and each other.
    Eigen::ArrayXd stiffnessesAt(const Eigen::ArrayX3d& centers, Eigen::Index i) const {
        const auto apart = [&](int k) { return centers(i, k) - centers.col(k); };
        Eigen::ArrayXd k =
            apart(0).square() + apart(1).square() + apart(2).square() + square(pairCore);
        k = constant_ * strengths_[i] * strengths_ / (k * k.sqrt());
        k[i] = 0;
        return k;
    }

    /// The force on one body, and its stiffness.
    Eigen::Vector4d sumsFor(const Subject& body) const {
        const Eigen::Index i = places_[body.index];
        if (const Configuration::Memo* memo = memoFor(body)) {
            return memo->results.row(i).head<4>();
        }
        const Eigen::ArrayX3d centers = centersSeenBy(body);
        const auto apart = [&](int k) { return centers(i, k) - centers.col(k); };
        const Eigen::ArrayXd k = stiffnessesAt(centers, i);
        return {(k * apart(0)).sum(), (k * apart(1)).sum(), (k * apart(2)).sum(), k.abs().sum()};
    }

    double constant_;
    std::vector<int> bodies_;
    std::vector<Eigen::Index> places_; ///< of each of the model's bodies among those
    Eigen::ArrayXd strengths_;
};

void addIfPaired(Model& model, double constant, double BodyModel::* strength, ForceKind arrow) {
    const auto hasStrength = [&](std::size_t body) { return model.bodies[body].*strength != 0; };
    const auto bodies = std::views::iota(std::size_t{0}, model.bodies.size());
    if (constant != 0 && std::ranges::count_if(bodies, hasStrength) > 1) {
        model.laws.add<InverseSquare>(model, constant, strength, arrow);
    }
}

} // namespace

void addInverseSquareLaws(Model& model) {
    addIfPaired(model, -model.world.gravitation, &BodyModel::mass, ForceKind::Attraction);
    addIfPaired(model, coulombConstant, &BodyModel::charge, ForceKind::Electric);
}

} // namespace polhode
