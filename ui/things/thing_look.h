#pragma once

#include "physics/core/variants.h"
#include "ui/things/badge_paths.h"
#include "ui/things/things.h"

#include <QCoreApplication>

namespace polhode::ui {

/// All that the window knows of the kind `Thing`. Each function does for `Thing` what its namesake
/// in things.h does for any thing. The view's stages draw the solid kinds.
template <class Thing>
class ThingLook {
public:
    virtual QString kind(const Thing& thing) const = 0;
    /// In a square of `badgeSide`.
    virtual QPainterPath badge(const Thing& thing) const = 0;
    /// Such a kind comes before the others in the outline.
    virtual bool leadsOutline() const { return false; }

    virtual std::vector<Readout> readouts(const Thing& /*thing*/) const { return {}; }
    virtual bool hidesRow(std::string_view /*keys*/) const { return false; }

    /// Of all the things of this kind in the frame's scene.
    virtual void addMarks(const Frame& /*frame*/, const Camera& /*camera*/,
                          std::vector<Mark>& /*marks*/) const {}

    /// Follows a change of its own "type" key. `thing` is in `scene`.
    virtual void adaptToType(const Scene& /*scene*/, Thing& /*thing*/,
                             const Thing& /*before*/) const {}
    virtual void addStarter(const Scene& /*scene*/, Thing& /*thing*/, Node owner,
                            const Property& row) const {
        row.resize(owner.object, 1);
    }
    virtual void reattach(Thing& /*thing*/, std::string_view /*key*/) const {}

protected:
    ~ThingLook() = default;
};

/// The words of the looks.
struct ThingWords {
    Q_DECLARE_TR_FUNCTIONS(Thing)
};

/// Of a body or a top that can move, with `extra` after its spin.
std::vector<Readout> rigidReadouts(const std::vector<Readout>& extra = {});

/// The side of a cube of a body's volume, or a hand's width if it has none (m).
double typicalSize(const Scene& scene, Id body);

/// Each kind's file defines its overload of `lookOfThing`, as in `thingDescription`.
template <class Thing>
const ThingLook<Thing>& thingLook() {
    const ThingLook<Thing>& lookOfThing(Tag<Thing>);
    return lookOfThing(Tag<Thing>());
}

} // namespace polhode::ui
