#include "physics/scene/things.h"

#include "physics/scene/formula/formula_edits.h"
#include "physics/scene/thing_description.h"

#include <utility>

namespace polhode {

namespace {

/// Calls `visit(description, thing)` if the id is that of a solid thing.
template <class SceneType, class Visitor>
void visitSolid(SceneType& scene, Id id, Visitor visit) {
    visitThing(scene, id, [&]<class Thing>(Thing& thing) {
        if constexpr (SolidThing<Thing>) {
            visit(thingDescription<std::remove_const_t<Thing>>(), thing);
        }
    });
}

} // namespace

std::string nameOf(const Scene& scene, Id id) {
    if (id == Id::Match) {
        return scene.match ? "match" : "";
    }
    std::string name = id == Id::World ? "world" : "";
    visitThing(scene, id, [&](const auto& thing) { name = thing.name; });
    return name;
}

bool isInScene(const Scene& scene, Id id) {
    return id == Id::World || (id == Id::Match && scene.match) ||
           visitThing(scene, id, [](const auto& /*thing*/) {});
}

std::vector<Id> idsIn(const Scene& scene) {
    std::vector<Id> ids;
    forEachThing(scene, [&](const auto& thing) { ids.push_back(thing.id); });
    return ids;
}

Id nextId(const Scene& scene) {
    auto next = static_cast<std::uint32_t>(Id::FirstThing);
    forEachThing(scene, [&](const auto& thing) {
        next = std::max(next, static_cast<std::uint32_t>(thing.id) + 1);
    });
    return Id{next};
}

FreeNames::FreeNames(const Scene& scene) : taken_{"world", "match"} {
    forEachThing(scene, [this](const auto& thing) { taken_.insert(thing.name); });
}

std::string FreeNames::take(const std::string& stem) {
    std::string name = stem;
    int& number = lastNumber_.try_emplace(stem, 1).first->second;
    while (!taken_.insert(name).second) {
        name = stem + " " + std::to_string(++number);
    }
    return name;
}

std::string FreeNames::takeForCopy(const std::string& name) {
    const std::size_t space = name.find_last_not_of("0123456789");
    const bool numbered =
        space != std::string::npos && space > 0 && space + 1 < name.size() && name[space] == ' ';
    return take(numbered && taken_.contains(name) ? name.substr(0, space) : name);
}

const Appearance* appearanceOf(const Scene& scene, Id id) {
    const Appearance* appearance = nullptr;
    visitSolid(scene, id,
               [&](const auto& /*its*/, auto& thing) { appearance = &thing.appearance; });
    return appearance;
}

Appearance* appearanceOf(Scene& scene, Id id) {
    return const_cast<Appearance*>(appearanceOf(std::as_const(scene), id));
}

bool hasMotion(const Scene& scene, Id id) {
    bool moves = false;
    visitSolid(scene, id, [&](const auto& its, auto& thing) { moves = its.hasMotion(thing); });
    return moves;
}

std::optional<MotionState> startOf(const Scene& scene, Id id) {
    std::optional<MotionState> start;
    visitSolid(scene, id, [&](const auto& its, auto& thing) { start = its.start(thing); });
    return start;
}

void setStartingMotion(Scene& scene, const SetMotion& change) {
    visitSolid(scene, change.id,
               [&](const auto& its, auto& thing) { its.changeStart(thing, change); });
}

void setStartingState(Scene& scene, Id id, const MotionState& state) {
    visitSolid(scene, id, [&](const auto& its, auto& thing) { its.setStart(thing, state); });
}

void moveThings(Scene& scene, const Pose& move) {
    const Scene before = scene.formulas.empty() ? Scene() : scene;
    const Quat& turn = move.orientation;
    forEachThing(scene, [&]<class Thing>(Thing& thing) {
        const auto& its = thingDescription<Thing>();
        its.carryWorldPoints(thing, move);
        if constexpr (SolidThing<Thing>) {
            const MotionState start = its.start(thing);
            SetMotion change{.position = move.toWorld(start.pose.position)};
            // With no turn, a top's tilt and spin stay as they were typed.
            if (!turn.vec().isZero(0)) {
                change.orientation = turn * start.pose.orientation;
                change.velocity = turn * start.velocity;
                change.angularVelocity = turn * start.angularVelocity;
            }
            its.changeStart(thing, change);
        }
    });
    dropOverwrittenFormulas(before, scene);
}

void carryWorldPoints(Scene& scene, Id id, const Pose& change) {
    visitThing(scene, id, [&]<class Thing>(Thing& thing) {
        thingDescription<Thing>().carryWorldPoints(thing, change);
    });
}

Stretch stretchOf(const Scene& scene, Id id) {
    Stretch stretch = Stretch::Never;
    visitSolid(scene, id,
               [&](const auto& its, auto& thing) { stretch = its.stretchability(thing); });
    return stretch;
}

void stretchThings(Scene& scene, std::span<const Id> ids, const Vec3& factors) {
    for (const Id id : ids) {
        visitSolid(scene, id, [&](const auto& its, auto& thing) { its.stretch(thing, factors); });
    }
    std::unordered_set<Id> stretched(ids.begin(), ids.end());
    stretched.erase(Id::World);
    forEachThing(scene, [&]<class Thing>(Thing& thing) {
        thingDescription<Thing>().followStretch(thing, stretched, factors);
    });
}

Scene startingFrom(const Frame& frame, const Scene& scene) {
    Scene next = scene;
    forEachList(next, [&]<class Thing>(std::vector<Thing>& things) {
        thingDescription<Thing>().startFrom(things, scene, frame);
    });
    dropOverwrittenFormulas(scene, next);
    advanceFormulas(next, frame.time);
    return next;
}

std::vector<const Quantity*> quantitiesOf(const Scene& scene, Id id) {
    std::vector<const Quantity*> found;
    const auto addRows = [&](const QuantityTable* table, auto has) {
        for (const Quantity& row : table != nullptr ? table->rows() : std::span<const Quantity>()) {
            if (has(row)) {
                found.push_back(&row);
            }
        }
    };
    addRows(id == Id::World ? &worldQuantities() : nullptr, [](const Quantity&) { return true; });
    visitThing(scene, id, [&]<class Thing>(const Thing& thing) {
        const auto& its = thingDescription<Thing>();
        addRows(its.quantitiesOf(thing), [&](const Quantity& row) { return its.has(thing, row); });
    });
    return found;
}

const Quantity* quantityOf(const Scene& scene, const Channel& channel) {
    const Quantity* found =
        channel.subject == Id::World ? worldQuantities().find(channel.quantity) : nullptr;
    visitThing(scene, channel.subject, [&]<class Thing>(const Thing& thing) {
        const auto& its = thingDescription<Thing>();
        const QuantityTable* table = its.quantitiesOf(thing);
        const Quantity* row = table != nullptr ? table->find(channel.quantity) : nullptr;
        found = row != nullptr && its.has(thing, *row) ? row : nullptr;
    });
    return found;
}

const std::vector<const QuantityTable*>& quantityTables() {
    static const auto tables = [] {
        std::vector<const QuantityTable*> all;
        const Scene empty;
        forEachList(empty, [&]<class Thing>(const std::vector<Thing>& /*list*/) {
            const QuantityTable* table = thingDescription<Thing>().quantities();
            if (table != nullptr && std::ranges::count(all, table) == 0) {
                all.push_back(table);
            }
        });
        all.push_back(&worldQuantities());
        return all;
    }();
    return tables;
}

} // namespace polhode
