#include "physics/dynamics/forces/laws.h"

#include <utility>

namespace polhode {

namespace {

constexpr double coulombConstant = 8.9875517923e9;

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
        return orbitSafety * std::sqrt(2 * sumsFor(body)[stiffness] / body.model.mass);
    }

    double potential(const Subject& body) const override {
        const Configuration::Memo* memo = memoFor(body);
        return (memo != nullptr ? memo->results : sumsAt(centersSeenBy(body))).col(energy).sum();
    }

private:
    /// An orbit lasts for many turns, and its nearest pass sets its error, so it gets steps this
    /// much shorter than an oscillation's.
    static constexpr double orbitSafety = 4;
    /// Added to every distance in quadrature (m), so that two centres may coincide.
    static constexpr double core = 1e-9;
    /// A body's sums are its force, then its stiffness (the sum of force over distance), and then
    /// the energy of its pairs with the bodies before it.
    static constexpr int stiffness = 3;
    static constexpr int energy = 4;
    static constexpr int columns = 5;

    Eigen::ArrayX3d centersSeenBy(const Subject& body) const {
        Eigen::ArrayX3d centers(strengths_.size(), 3);
        for (const int other : bodies_) {
            centers.row(places_[other]) = other == body.index
                                              ? body.now.place.position
                                              : body.others.of(other).place.position;
        }
        return centers;
    }

    /// A row for each body. Each pair is visited once, two at a time.
    Eigen::ArrayXXd sumsAt(const Eigen::ArrayX3d& centers) const {
        const Eigen::Index count = centers.rows();
        Eigen::ArrayXXd result = Eigen::ArrayXXd::Zero(count, columns);
        // Local views, whose addresses the compiler need not read again after each store.
        Eigen::Map<Eigen::ArrayXXd> sums(result.data(), count, columns);
        const Eigen::Map<const Eigen::ArrayX3d> at(centers.data(), count, 3);
        const Eigen::Map<const Eigen::ArrayXd> strengths(strengths_.data(), count);
        for (Eigen::Index i = 1; i < count; ++i) {
            const Eigen::Array3d here = at.row(i);
            const double scale = constant_ * strengths[i];
            const auto sumOfPairs = [&]<int Lanes>(Eigen::Index from, Eigen::Index to) {
                using Pack = Eigen::Array<double, Lanes, 1>;
                Eigen::Array<double, Lanes, columns> own;
                own.setZero();
                for (Eigen::Index j = from; j < to; j += Lanes) {
                    const Pack x = here.x() - at.block<Lanes, 1>(j, 0);
                    const Pack y = here.y() - at.block<Lanes, 1>(j, 1);
                    const Pack z = here.z() - at.block<Lanes, 1>(j, 2);
                    const Pack nearness = (x * x + y * y + z * z + core * core).sqrt().inverse();
                    const Pack u = scale * strengths.segment<Lanes>(j) * nearness;
                    const Pack k = u * nearness * nearness;
                    own.col(0) += k * x;
                    own.col(1) += k * y;
                    own.col(2) += k * z;
                    own.col(stiffness) += k.abs();
                    own.col(energy) += u;
                    sums.block<Lanes, 1>(j, 0) -= k * x;
                    sums.block<Lanes, 1>(j, 1) -= k * y;
                    sums.block<Lanes, 1>(j, 2) -= k * z;
                    sums.block<Lanes, 1>(j, stiffness) += k.abs();
                }
                return own.colwise().sum().eval();
            };
            const Eigen::Index even = i - i % 2;
            sums.row(i) = sumOfPairs.operator()<2>(0, even) + sumOfPairs.operator()<1>(even, i);
        }
        return result;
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

    /// The force on one body, and its stiffness.
    Eigen::Vector4d sumsFor(const Subject& body) const {
        const Eigen::Index i = places_[body.index];
        if (const Configuration::Memo* memo = memoFor(body)) {
            return memo->results.row(i).head<4>();
        }
        const Eigen::ArrayX3d centers = centersSeenBy(body);
        const auto apart = [&](int k) { return centers(i, k) - centers.col(k); };
        Eigen::ArrayXd k = apart(0).square() + apart(1).square() + apart(2).square() + square(core);
        k = constant_ * strengths_[i] * strengths_ / (k * k.sqrt());
        k[i] = 0;
        return {(k * apart(0)).sum(), (k * apart(1)).sum(), (k * apart(2)).sum(), k.abs().sum()};
    }

    double constant_;
    std::vector<int> bodies_;
    std::vector<Eigen::Index> places_; ///< of each of the model's bodies among those
    Eigen::ArrayXd strengths_;
};

void addIfPaired(Model& model, double constant, double BodyModel::* strength, ForceKind arrow) {
    if (constant != 0 && std::ranges::count_if(model.bodies, [&](const BodyModel& body) {
                             return body.*strength != 0;
                         }) > 1) {
        model.laws.add<InverseSquare>(model, constant, strength, arrow);
    }
}

} // namespace

void addInverseSquareLaws(Model& model) {
    addIfPaired(model, -model.world.gravitation, &BodyModel::mass, ForceKind::Attraction);
    addIfPaired(model, coulombConstant, &BodyModel::charge, ForceKind::Electric);
}

} // namespace polhode
