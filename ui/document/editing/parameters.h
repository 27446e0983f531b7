#pragma once

#include "physics/core/units.h"
#include "physics/property/property.h"
#include "physics/scene/scene.h"

namespace polhode::ui {

class Document;

/// The unit in which a row of this thing is shown and typed. A parameter and a meter have their
/// own.
Unit unitOfRow(const Document& document, Id thing, const Property& row);

/// What a new meter or instrument reads: the first selected thing that moves, or else the first in
/// the scene.
std::optional<Id> likeliestSubject(const Document& document);

/// Under a free name, with the value 1.
Id addParameter(Document& document, Scene& scene, const std::string& name);
/// It starts as the speed of the likeliest subject.
Id addMeter(Document& document, Scene& scene, const std::string& name);

} // namespace polhode::ui
