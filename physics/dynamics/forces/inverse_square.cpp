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
        inverseMasses_.resize(std::ssize(bodies_));
        for (const int body : bodies_) {
            strengths_[places_[body]] = model.bodies[body].*strength;
            inverseMasses_[places_[body]] = 1 / model.bodies[body].mass;
        }
    }

    std::span<const int> bodies() const override { return bodies_; }
    Load loadOn(const Subject& body) const override { return {{sumsFor(body).head<3>()}}; }
    double fastestRate(const Subject& body) const override {
        return orbitSafety * std::sqrt(sumsFor(body)[3]);
    }

    double potential(const Subject& body) const override {
        const Eigen::ArrayX3d centers = centersSeenBy(body);
        double sum = 0;
        for (Eigen::Index i = 1; i < centers.rows(); ++i) {
            const auto apart = [&](int k) { return centers.col(k).head(i) - centers(i, k); };
            sum +=
                strengths_[i] *
                (strengths_.head(i) /
                 (apart(0).square() + apart(1).square() + apart(2).square() + square(core)).sqrt())
                    .sum();
        }
        return constant_ * sum;
    }

private:
    /// An orbit lasts for many turns, and its nearest pass sets its error, so it gets steps this
    /// much shorter than an oscillation's.
    static constexpr double orbitSafety = 4;
    /// Added to every distance in quadrature (m), so that two centres may coincide.
    static constexpr double core = 1e-9;

    Eigen::ArrayX3d centersSeenBy(const Subject& body) const {
        Eigen::ArrayX3d centers(strengths_.size(), 3);
        for (const int other : bodies_) {
            centers.row(places_[other]) = other == body.index
                                              ? body.now.place.position
                                              : body.others.of(other).place.position;
        }
        return centers;
    }

    /// The force on one body, and the sum of the squared frequencies of its orbits about the
    /// others.
    Eigen::Array4d sumsAt(const Eigen::ArrayX3d& centers, Eigen::Index i,
                          Eigen::ArrayXd& scratch) const {
        const auto apart = [&](int k) { return centers(i, k) - centers.col(k); };
        scratch = apart(0).square() + apart(1).square() + apart(2).square() + square(core);
        scratch = constant_ * strengths_[i] * strengths_ / (scratch * scratch.sqrt());
        scratch[i] = 0;
        return {(scratch * apart(0)).sum(), (scratch * apart(1)).sum(), (scratch * apart(2)).sum(),
                (scratch.abs() * (inverseMasses_ + inverseMasses_[i])).sum()};
    }

    Eigen::Vector4d sumsFor(const Subject& body) const {
        Eigen::ArrayXd scratch;
        Configuration::Memo* memo = body.others.memoOf(*this);
        if (memo == nullptr) {
            return sumsAt(centersSeenBy(body), places_[body.index], scratch);
        }
        if (!std::exchange(memo->isChecked, true)) {
            // A step begins where the last one ended.
            if (Eigen::ArrayX3d centers = centersSeenBy(body);
                memo->centers.rows() == 0 || (centers != memo->centers).any()) {
                memo->centers = std::move(centers);
                memo->results.resize(strengths_.size(), 4);
                for (Eigen::Index i = 0; i < strengths_.size(); ++i) {
                    memo->results.row(i) = sumsAt(memo->centers, i, scratch);
                }
            }
        }
        return memo->results.row(places_[body.index]);
    }

    double constant_;
    std::vector<int> bodies_;
    std::vector<Eigen::Index> places_; ///< of each of the model's bodies among those
    Eigen::ArrayXd strengths_;
    Eigen::ArrayXd inverseMasses_;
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
