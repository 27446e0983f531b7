// Each of these is one file, which adds its laws to a model if the scene has any use for them.
#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <array>

namespace polhode {

void addGravity(Model& model);
void addAirDrag(Model& model);
void addDamping(Model& model);
void addAppliedForces(Model& model);
void addSprings(Model& model);
void addLiveForces(Model& model);
void addInverseSquareLaws(Model& model);
void addElectromagneticFields(Model& model);
void addFluids(Model& model);
void addSoftBodyFluids(Model& model);
void addArcadeDrive(Model& model);
void addHand(Model& model);
void addSoftBodyPressure(Model& model);

inline constexpr std::array forceLawSources{
    addGravity,         addAirDrag,        addDamping,           addAppliedForces,
    addSprings,         addLiveForces,     addInverseSquareLaws, addElectromagneticFields,
    addFluids,          addSoftBodyFluids, addArcadeDrive,       addHand,
    addSoftBodyPressure};

} // namespace polhode
