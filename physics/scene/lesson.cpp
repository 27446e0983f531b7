#include "physics/scene/lesson.h"

#include "physics/core/units.h"
#include "physics/scene/formula/formula_edits.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/frame/quantity_table.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"

#include <algorithm>

namespace polhode {

namespace {

bool isSliderOf(const Scene& scene, const Channel& path) {
    return path.quantity == "value" && findById(scene.parameters, path.subject) != nullptr;
}

bool isPropertyOf(const Scene& scene, const Channel& path) {
    try {
        slotToRead(scene, path.subject, path.quantity);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Mass, density and inertia each follow from any other.
bool tellsOfMass(std::string_view keys) {
    const std::string_view last = keys.substr(keys.rfind('.') + 1);
    return last == "mass" || last == "density" || keys.find("inertia") != std::string_view::npos;
}

/// The hidden properties, and those whose formulas name a hidden parameter, however indirectly.
std::vector<Channel> hiddenPaths(const Scene& scene) {
    std::vector<Channel> paths = scene.view.lesson->hidden;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!isSliderOf(scene, paths[i])) {
            continue;
        }
        const std::string name = nameOf(scene, paths[i].subject);
        for (const Formula& formula : scene.formulas) {
            const Channel path{formula.thing, formula.keys};
            if (namesThing(formula, name) && std::ranges::count(paths, path) == 0) {
                paths.push_back(path);
            }
        }
    }
    return paths;
}

bool isChosenToShow(const ViewSettings& view, const Channel& channel) {
    return std::ranges::count(view.lesson->meters, channel) > 0 ||
           std::ranges::any_of(view.charts, [&](const ChartSettings& chart) {
               return std::ranges::count(chart.channels, channel) > 0;
           });
}

} // namespace

std::vector<Id> slidersOf(const Scene& scene) {
    std::vector<Id> ids;
    for (const Parameter& parameter : scene.parameters) {
        if (!scene.view.lesson ||
            (std::ranges::count(scene.view.lesson->sliders, parameter.id, &Channel::subject) > 0 &&
             !isPropertyHidden(scene, parameter.id, "value"))) {
            ids.push_back(parameter.id);
        }
    }
    return ids;
}

bool isPropertyHidden(const Scene& scene, Id thing, std::string_view keys) {
    return scene.view.lesson && std::ranges::any_of(hiddenPaths(scene), [&](const Channel& path) {
               return path.subject == thing &&
                      (keysLieWithin(path.quantity, keys) || keysLieWithin(keys, path.quantity) ||
                       (tellsOfMass(path.quantity) && tellsOfMass(keys)));
           });
}

bool isChannelHidden(const Scene& scene, const Channel& channel) {
    if (!scene.view.lesson || scene.view.lesson->hidden.empty() ||
        isChosenToShow(scene.view, channel)) {
        return false;
    }
    const Quantity* quantity = quantityOf(scene, channel);
    const bool holdsMass = quantity != nullptr && powersOf(quantity->dimension).front() != 0;
    return holdsMass && std::ranges::any_of(hiddenPaths(scene), [&](const Channel& path) {
               return tellsOfMass(path.quantity) &&
                      (channel.subject == path.subject || channel.subject == Id::World);
           });
}

void checkLesson(const Scene& scene) {
    if (!scene.view.lesson) {
        return;
    }
    const auto require = [&](const char* key, const std::vector<Channel>& paths,
                             const auto& isKnown, const char* cause) {
        for (const Channel& path : paths) {
            if (!isKnown(scene, path)) {
                throw InputError(joinPath("view.lesson", key),
                                 fmt::format("{} is not {}",
                                             joinPath(nameOf(scene, path.subject), path.quantity),
                                             cause));
            }
        }
    };
    require("sliders", scene.view.lesson->sliders, isSliderOf, "the value of a parameter");
    require("meters", scene.view.lesson->meters, quantityOf, "a channel");
    require("hidden", scene.view.lesson->hidden, isPropertyOf, "a property");
}

void dropUnknownFromLesson(Scene& scene) {
    if (std::optional<Lesson>& lesson = scene.view.lesson) {
        std::erase_if(lesson->sliders,
                      [&](const Channel& path) { return !isSliderOf(scene, path); });
        std::erase_if(lesson->hidden,
                      [&](const Channel& path) { return !isPropertyOf(scene, path); });
    }
}

} // namespace polhode
