#include "physics/dynamics/model/energy.h"

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"

namespace polhode {

Kinematics StateView::of(int body) const {
    return kinematicsOf(state_.bodies[body]);
}

double fieldEnergy(const ForceLaws& laws, const Subject& body) {
    double energy = 0;
    for (const ForceLaw* law : laws.fields()) {
        if (isStored(law->account) && law->actsOn(body.model, body.state)) {
            energy += law->potential(body);
        }
    }
    return energy;
}

double fieldEnergy(const ForceLaws& laws, const SoftBodyModel& model, const SoftBodyState& state) {
    double energy = 0;
    for (const ForceLaw* law : laws.fields()) {
        energy += law->potentialOfNodes(model, state);
    }
    return energy;
}

double couplingEnergy(const Model& model, const State& state, Account account) {
    const StateView view(model, state);
    double energy = account == Account::Elastic ? state.pumped : 0;
    for (const ForceLaw* law : model.laws.couplings()) {
        energy += law->account == account ? view.potentialOf(*law) : 0;
    }
    for (const SoftJointModel& soft : model.softJoints) {
        if (account == Account::Elastic && soft.joint.stiffness > 0) {
            const double length = geometryOf(model, state, soft).coordinate.value;
            energy += soft.joint.stiffness * square(length - soft.joint.length) / 2;
        }
    }
    return energy;
}

double workToShift(const ForceLaws& laws, const Subject& body, const Spatial& shift) {
    double work = -body.model.mass * laws.uniformAcceleration().dot(shift.linear);
    laws.forEachOn(body.index, body.model, body.state, [&](const ForceLaw& law) {
        work -= isStored(law.account) ? power(law.loadOn(body).wrench, shift) : 0;
    });
    return work;
}

double totalEnergy(const Model& model, const State& state) {
    const StateView view(model, state);
    double energy = couplingEnergy(model, state, Account::Potential) +
                    couplingEnergy(model, state, Account::Elastic);
    for (int i = 0; i < std::ssize(model.bodies); ++i) {
        energy += kineticEnergy(model.bodies[i], state.bodies[i].velocity) +
                  fieldEnergy(model.laws, view.subject(i));
    }
    for (std::size_t i = 0; i < model.softBodies.size(); ++i) {
        const SoftBodyTotals totals = totalsOf(model.softBodies[i], state.softBodies[i]);
        energy += totals.kinetic + totals.elastic +
                  fieldEnergy(model.laws, model.softBodies[i], state.softBodies[i]);
    }
    return energy;
}

} // namespace polhode
