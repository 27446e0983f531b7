#include "physics/dynamics/solver/contact_law.h"

#include <algorithm>

namespace polhode {

template <int First, int N>
ContactLaw::Friction<First, N>::Friction(const DryFriction<N>& friction, const ContactBlock& block,
                                         const Vec6& twist, double relativeStiffness)
    : law(&friction),
      mobility(friction.axes.cwiseAbs2().dot(block.mobility().diagonal().segment<N>(First))) {
    if (mobility > 0) {
        stiffness = relativeStiffness / mobility;
        start = Vector((friction.axes.array() > 0)
                           .select(friction.impulse.cwiseQuotient(friction.axes), 0)) -
                stiffness * friction.axes.cwiseProduct(twist.segment<N>(First) + friction.bias);
    }
}

template <int First, int N>
void ContactLaw::Friction<First, N>::evaluate(const Vec6& change, double load, Vec6& carried) {
    if (mobility <= 0) {
        return;
    }
    heading.setZero();
    steady = load <= law->steadyLoad;
    if (steady) {
        carried.segment<N>(First) = law->perLoad;
        impulse = load * law->perLoad;
        return;
    }
    Vector scaled = start - stiffness * law->axes.cwiseProduct(change.segment<N>(First));
    size = scaled.norm();
    if (size > load) {
        heading = scaled / size;
        scaled = load * heading;
        carried.segment<N>(First) = law->axes.cwiseProduct(heading);
    }
    impulse = law->axes.cwiseProduct(scaled);
}

// Stuck friction resists in every direction. Slipping friction can only turn.
template <int First, int N>
void ContactLaw::Friction<First, N>::addTangent(double load, Mat6& tangent) const {
    if (mobility > 0 && !steady) {
        const Vector along = law->axes.cwiseProduct(heading);
        const double share = size > load ? load / size : 1;
        tangent.block<N, N>(First, First) -= share * stiffness * along * along.transpose();
        tangent.diagonal().segment<N>(First) += share * stiffness * law->axes.cwiseAbs2();
    }
}

template <int First, int N>
double ContactLaw::Friction<First, N>::distance() const {
    if (mobility <= 0) {
        return 0;
    }
    const Vector scaled =
        (law->axes.array() > 0).select((impulse - law->impulse).cwiseQuotient(law->axes), 0);
    return scaled.norm() * mobility / law->axes[0] * (First == 0 ? 1 : turningLever);
}

ContactLaw::ContactLaw(ContactBlock& block, double stiffness)
    : block_(&block), twist_(block.twist()),
      startWrench_(block.normalWrench() + block.frictionWrench()),
      sliding_(block.sliding, block, twist_, stiffness),
      rolling_(block.rolling, block, twist_, stiffness) {
    for (std::size_t i = 0; const NormalRow& row : block.rows()) {
        stiffness_[i] =
            row.given || row.mobility <= 0 ? 0 : 1 / (row.mobility / stiffness + row.compliance);
        start_[i] = row.impulse - stiffness_[i] * row.error(twist_);
        ++i;
    }
}

Vec6 ContactLaw::evaluate(const Vec6& change) {
    Vec6 wrench = -startWrench_;
    load_ = 0;
    for (std::size_t i = 0; const NormalRow& row : block_->rows()) {
        normals_[i] = std::max(start_[i] - stiffness_[i] * row.jacobian.dot(change), 0.0);
        wrench += normals_[i] * row.jacobian;
        load_ += normals_[i++];
    }
    carried_.setZero();
    sliding_.evaluate(change, load_, carried_);
    rolling_.evaluate(change, load_, carried_);
    excess_ = wrench + frictionWrenchOf(sliding_.impulse, rolling_.impulse);
    return excess_;
}

Mat6 ContactLaw::tangent() const {
    Mat6 tangent = Mat6::Zero();
    for (std::size_t i = 0; const NormalRow& row : block_->rows()) {
        if (normals_[i] > 0) {
            tangent.noalias() +=
                stiffness_[i] * (row.jacobian + carried_) * row.jacobian.transpose();
        }
        ++i;
    }
    sliding_.addTangent(load_, tangent);
    rolling_.addTangent(load_, tangent);
    return tangent;
}

double ContactLaw::distance() const {
    double largest = 0;
    for (std::size_t i = 0; const NormalRow& row : block_->rows()) {
        largest = std::max(largest, std::abs(normals_[i++] - row.impulse) * row.mobility);
    }
    return std::max({largest * block_->strictness, sliding_.distance(), rolling_.distance()});
}

void ContactLaw::apply() const {
    for (std::size_t i = 0; NormalRow & row : block_->rows()) {
        row.impulse = normals_[i++];
    }
    block_->sliding.impulse = sliding_.impulse;
    block_->rolling.impulse = rolling_.impulse;
    block_->push(excess_);
}

} // namespace polhode
