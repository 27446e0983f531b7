#include "ui/document/editing/parameters.h"

#include "physics/core/expression/tokens.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"

namespace polhode::ui {

Unit unitOfRow(const Document& document, Id thing, const Property& row) {
    if (row.hasOwnUnit) {
        if (const Parameter* parameter = findById(document.scene().parameters, thing)) {
            return parseUnit(parameter->unit, dimensionOfUnit(parameter->unit));
        }
        if (const Meter* meter = findById(document.scene().meters, thing)) {
            return document.units().unitFor(meter->dimension, meter->unit);
        }
        if (const Instrument* label = findById(document.scene().instruments, thing)) {
            return document.units().unitFor(label->dimension, label->unit);
        }
    }
    return document.units().unitFor(row.kind == Kind::Rotation ? Dimension::Angle : row.dimension,
                                    row.unit);
}

std::optional<Id> likeliestSubject(const Document& document) {
    std::vector<Id> ids = document.selection().ids();
    std::ranges::copy(idsIn(document.scene()), std::back_inserter(ids));
    const auto found =
        std::ranges::find_if(ids, [&](Id id) { return hasMotion(document.scene(), id); });
    return found != ids.end() ? std::optional(*found) : std::nullopt;
}

Id addParameter(Document& document, Scene& scene, const std::string& name) {
    scene.parameters.push_back(
        {.id = document.freshId(), .name = uniqueName(scene, name), .value = 1});
    if (scene.view.lesson) {
        scene.view.lesson->sliders.push_back({scene.parameters.back().id, "value"});
    }
    return scene.parameters.back().id;
}

Id addMeter(Document& document, Scene& scene, const std::string& name) {
    const std::optional<Id> moving = likeliestSubject(document);
    const Id id = document.freshId();
    setFormula(scene, {id, "formula", 0,
                       moving ? '=' + nameInFormula(nameOf(scene, *moving)) + ".speed" : "=t"});
    scene.meters.push_back({.id = id, .name = uniqueName(scene, name)});
    return id;
}

} // namespace polhode::ui
