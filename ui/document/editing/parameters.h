#pragma once

#include "physics/core/units.h"
#include "physics/property/property.h"
#include "physics/scene/scene.h"

namespace polhode::ui {

class Document;

/// The unit in which a row of this thing is shown and typed. A parameter and a meter have their
/// own.
Unit unitOfRow(const Document& document, Id thing, const Property& row);

/// Under a free name, with the value 1.
Id addParameter(Document& document, Scene& scene, const std::string& name);
/// It starts as the speed of the selected thing, or else of the first that moves.
Id addMeter(Document& document, Scene& scene, const std::string& name);

} // namespace polhode::ui
