#include "ui/document/editing/arrange.h"

#include "physics/core/error.h"
#include "physics/scene/rigid_thing.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/editing/clipboard_scene.h"
#include "ui/document/editing/groups.h"

namespace polhode::ui {

namespace {

/// In one array, so that a slip of the finger is refused at once.
constexpr std::size_t mostArrayThings = 20'000;

Bounds placedBoundsOf(const Scene& scene, Id id) {
    const std::optional<MotionState> start = startOf(scene, id);
    if (!start) {
        return {};
    }
    const auto rigid = findRigidThing(scene, id);
    return rigid ? rigid->drawn.bounds(start->pose) : Bounds(start->pose.position);
}

struct Middle {
    double place;
    Id id;
};

std::vector<Middle> middlesOf(const Scene& scene, std::span<const Id> ids, int axis) {
    std::vector<Middle> middles;
    for (const Id id : ids) {
        if (const Bounds bounds = placedBoundsOf(scene, id); !bounds.isEmpty()) {
            middles.push_back({bounds.center()[axis], id});
        }
    }
    return middles;
}

void moveMiddle(Scene& scene, const Middle& middle, int axis, double place) {
    const Vec3 shift = (place - middle.place) * Vec3::Unit(axis);
    setStartingMotion(scene, {middle.id, startOf(scene, middle.id)->pose.position + shift});
}

} // namespace

Bounds placedBounds(const Scene& scene, std::span<const Id> ids) {
    Bounds bounds;
    for (const Id id : ids) {
        bounds.extend(placedBoundsOf(scene, id));
    }
    return bounds;
}

void alignThings(Scene& scene, std::span<const Id> ids, int axis) {
    const std::vector<Middle> middles = middlesOf(scene, ids, axis);
    for (const Middle& middle : middles) {
        moveMiddle(scene, middle, axis, middles.front().place);
    }
}

void distributeThings(Scene& scene, std::span<const Id> ids, int axis) {
    std::vector<Middle> middles = middlesOf(scene, ids, axis);
    std::ranges::stable_sort(middles, {}, &Middle::place);
    for (std::size_t i = 1; i + 1 < middles.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(middles.size() - 1);
        moveMiddle(scene, middles[i], axis,
                   std::lerp(middles.front().place, middles.back().place, share));
    }
}

void addMovedCopies(Document& document, std::span<const Pose> moves, const QString& label) {
    const Scene original = copyOfSelection(document);
    if (moves.size() > 1 && moves.size() * idsIn(original).size() > mostArrayThings) {
        throw InputError("",
                         "an array holds at most " + std::to_string(mostArrayThings) + " things");
    }
    std::vector<Scene> each(moves.size(), original);
    regroupCopies(document.scene(), each);
    Scene copies;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        Scene& copy = each[i];
        renumberThings(copy, [&] { return document.freshId(); });
        moveThings(copy, moves[i]);
        forEachThing(copy, [&]<class Thing>(Thing& thing) {
            listOf<Thing>(copies).push_back(std::move(thing));
        });
    }
    document.edit(
        label,
        [&](Scene& scene) {
            addThings(scene, copies);
            giveOwnColors(scene, idsIn(copies));
        },
        throwRefusal);
    document.selection().set(idsIn(copies));
}

std::vector<Pose> gridMoves(int columns, const Vec3& across, int rows, const Vec3& along) {
    std::vector<Pose> moves;
    for (int row = 0; row < rows; ++row) {
        for (int column = row == 0 ? 1 : 0; column < columns; ++column) {
            moves.push_back({column * across + row * along});
        }
    }
    return moves;
}

std::vector<Pose> ringMoves(int count, const Vec3& center, const Vec3& axis) {
    std::vector<Pose> moves;
    for (int i = 1; i < count; ++i) {
        const Quat turn = turnAbout(axis, 2 * pi * i / count);
        moves.push_back({center - turn * center, turn});
    }
    return moves;
}

} // namespace polhode::ui
