#pragma once

#include "ui/drawing/sketch.h"
#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <variant>

namespace polhode::ui {

/// How a drafted joint refers to an earlier thing of its draft, which has no id yet.
constexpr Id draftId(std::size_t index) {
    return Id{0xF0000000U + static_cast<std::uint32_t>(index)};
}

/// A tool that adds to the scene. What it makes is only a preview until it is done, so the scene,
/// the run and the undo history see a single edit or none.
class CreateTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CreateTool)

public:
    using Tool::Tool;

    void press(const Pointer& pointer) override { drag(pointer); }
    void drag(const Pointer& pointer) override { preview(draftAt(pointer)); }
    void release(const Pointer& pointer) override { commit(draftAt(pointer), pointer.position); }
    void cancel() override;

protected:
    struct Draft {
        /// Their names are the stems of the names that they get.
        std::vector<AnyThing> things;
        Sketch guides;
        QString refusal;          ///< why there are no things
        QString group;            ///< the stem of the name of a new group for them, if they get one
        std::size_t selected = 0; ///< which of them is then selected
    };

    /// What the gesture would add if it ended now.
    virtual Draft draftAt(const Pointer& pointer) const = 0;

    void preview(Draft draft) const;
    /// Adds it, or else says why not beside the pixel and returns false.
    bool commit(const Draft& draft, const QPointF& pixel) const;

    Stroke guideLine(std::vector<Vec3> points, bool arrow = false) const;
    /// Marks a point that the tool has taken hold of.
    Stroke guideRing(const Vec3& center) const;
};

} // namespace polhode::ui
