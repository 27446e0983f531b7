#pragma once

#include "physics/dynamics/solver/contact_block.h"

namespace polhode {

/// A contact's impulses as a function of its twist, in the augmented Lagrangian form (Alart and
/// Curnier, 1991):
///     impulse = project(present impulse - stiffness * velocity)
/// The projection is onto the admissible set: non-negative for a normal, and the friction ellipsoid
/// for friction. The block's impulses obey the contact laws exactly when they are a fixed point of
/// this, whatever the stiffness.
class ContactLaw {
public:
    /// `stiffness` is a multiple of each row's effective mass.
    ContactLaw(ContactBlock& block, double stiffness);

    /// Works out the impulses for the block's present twist plus `change`. Returns how much their
    /// wrench exceeds the block's.
    Vec6 evaluate(const Vec6& change);

    // As of the last `evaluate`.
    bool bearsLoad() const { return load_ > 0; }
    bool slips() const { return !carried_.isZero(0); }
    /// Minus the derivative of the wrench by the twist.
    Mat6 tangent() const;
    /// The largest change of speed that the new impulses would make.
    double distance() const;
    /// Gives the block and its bodies the new impulses.
    void apply() const;

private:
    /// One kind of friction, with its impulse and slip scaled by the axes of its ellipsoid. It then
    /// lies within a ball whose radius is the load.
    template <int First, int N>
    struct Friction {
        using Vector = Eigen::Matrix<double, N, 1>;

        Friction(const DryFriction<N>& friction, const ContactBlock& block, const Vec6& twist,
                 double relativeStiffness);
        void evaluate(const Vec6& change, double load, Vec6& carried);
        void addTangent(double load, Mat6& tangent) const;
        double distance() const;

        const DryFriction<N>* law;
        double mobility;
        double stiffness = 0;
        /// The trial impulse, before projection, with no change of twist.
        Vector start = Vector::Zero();
        Vector impulse = Vector::Zero(); ///< not scaled
        Vector heading = Vector::Zero(); ///< of the trial, if it is outside the ball
        double size = 0;                 ///< of the trial
        bool steady = false;
    };

    ContactBlock* block_;
    Vec6 twist_;
    Vec6 startWrench_;
    Friction<0, 3> sliding_;
    Friction<3, 2> rolling_;
    std::array<double, Manifold::capacity> stiffness_{};
    std::array<double, Manifold::capacity> start_{};
    std::array<double, Manifold::capacity> normals_{};
    double load_ = 0;
    Vec6 carried_ = Vec6::Zero(); ///< the wrench of slipping friction, for a unit load
    Vec6 excess_ = Vec6::Zero();
};

} // namespace polhode
