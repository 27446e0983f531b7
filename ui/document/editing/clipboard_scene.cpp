#include "ui/document/editing/clipboard_scene.h"

#include "physics/io/scene_assets.h"
#include "physics/run/battle/set_down.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/joint/as_placed.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/editing/groups.h"
#include "ui/document/editing/motion_edit.h"
#include "ui/document/run.h"

#include <array>
#include <map>

namespace polhode::ui {

namespace {

/// The origins of a frame's things that take up room. Those near a point are found in a grid.
class Origins {
public:
    Origins(const Frame& frame, double reach) : reach_(reach) {
        for (const Id id : idsIn(*frame.scene)) {
            if (const auto whole = wholeOf(frame, id); whole && !isGround(*frame.scene, id)) {
                cells_.emplace(cellOf(whole->pose.position), whole->pose.position);
            }
        }
    }

    bool hasOneNear(const Vec3& point) const {
        constexpr int neighbours = 27;
        for (int i = 0; i < neighbours; ++i) {
            const Eigen::Vector3i offset(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
            const auto [first, last] =
                cells_.equal_range(cellOf(point + reach_ * offset.cast<double>()));
            if (std::any_of(first, last, [&](const auto& other) {
                    return (other.second - point).norm() < reach_;
                })) {
                return true;
            }
        }
        return false;
    }

private:
    using Cell = std::array<double, 3>;

    Cell cellOf(const Vec3& point) const {
        const Vec3 cell = (point / reach_).array().floor();
        return {cell.x(), cell.y(), cell.z()};
    }

    double reach_;
    std::multimap<Cell, Vec3> cells_;
};

/// Along x, to the first place where no copy has its origin on another thing's.
Vec3 shiftToFreePlace(const Frame& copies, const Frame& present) {
    const std::vector<Id> ids = idsIn(*copies.scene);
    const Bounds bounds = boundsOfThings(copies, ids);
    if (bounds.isEmpty() || bounds.diagonal().isZero()) {
        return Vec3::Zero();
    }
    const double pitch = copyPitch * std::max(bounds.sizes().x(), bounds.diagonal().norm() / 10);
    const Origins others(present, pitch / 4);
    Vec3 shift = Vec3::Zero();
    const auto isTaken = [&](Id id) {
        const auto copy = wholeOf(copies, id);
        return copy && others.hasOneNear(copy->pose.position + shift);
    };
    while (std::ranges::any_of(ids, isTaken)) {
        shift.x() += pitch;
    }
    return shift;
}

} // namespace

Scene copyOfSelection(const Document& document) {
    const std::vector<Id>& ids = document.selection().ids();
    Scene copies = extractThings(withJointsAsPlaced(document.scene()), ids);
    const auto frame = document.run().frame();
    for (const Id id : ids) {
        const auto now = wholeOf(*frame, id);
        if (now && changesOnlyRun(document, id)) {
            setStartingMotion(copies, {id, now->pose.position, now->pose.orientation});
        }
    }
    return copies;
}

void pasteScene(Document& document, Scene copies, const QString& label) {
    renumberThings(copies, [&] { return document.freshId(); });
    regroupCopies(document.scene(), {&copies, 1});
    loadAssets(copies, document.path().toStdString()); // a model has no size until then
    const auto addCopies = [&](Scene& scene) {
        Scene unshifted = scene;
        addThings(unshifted, copies);
        moveThings(copies, {shiftToFreePlace(placedFrame(std::make_shared<const Scene>(copies)),
                                             *document.run().frame())});
        addThings(scene, copies);
        giveOwnColors(scene, idsIn(copies));
        // The copy of a top that stood also stands, wherever on a slope it was shifted to.
        keepTopsDown(unshifted, scene);
    };
    document.edit(label, addCopies, throwRefusal);
    document.selection().set(idsIn(copies));
}

} // namespace polhode::ui
