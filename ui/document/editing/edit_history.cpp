#include "ui/document/editing/edit_history.h"

#include "ui/document/editing/scene_patch.h"

#include <utility>

namespace polhode::ui {

/// The one undo command: any edit at all, as a patch. It is pushed when its edit is already made.
class EditHistory::Step : public QUndoCommand {
public:
    Step(EditHistory& history, const QString& label, const Scene& before, SideEffect sideEffect)
        : QUndoCommand(label), history_(history), patch_(before, *history.present_),
          sideEffect_(std::move(sideEffect)) {}

    void undo() override { travel(patch_.revert(recordedScene()), UndoWay::Back); }

    void redo() override {
        if (std::exchange(pushed_, true)) {
            travel(patch_.apply(recordedScene()), UndoWay::Forward);
        }
    }

private:
    /// An open gesture's edits are not in the history yet, so moving through it drops them.
    const Scene& recordedScene() const {
        return history_.gestureStart_ ? *history_.gestureStart_ : *history_.present_;
    }

    void travel(Scene scene, UndoWay way) {
        auto shared = std::make_shared<const Scene>(std::move(scene));
        if (history_.gestureStart_) {
            history_.gestureStart_ = shared;
        }
        history_.travel_(std::move(shared));
        if (sideEffect_) {
            sideEffect_(way);
        }
    }

    EditHistory& history_;
    ScenePatch patch_;
    SideEffect sideEffect_;
    bool pushed_ = false;
};

EditHistory::EditHistory(const SharedScene& present, std::function<void(SharedScene)> travel)
    : present_(present), travel_(std::move(travel)) {}

EditHistory::~EditHistory() {
    // The stack clears itself as it goes, and would signal that to a half-destroyed window.
    stack_.blockSignals(true);
}

void EditHistory::record(const QString& label, const Scene& before, const SideEffect& sideEffect) {
    if (gestureStart_) {
        gestureLabel_ = label;
    } else if (sideEffect || before != *present_) {
        stack_.push(new Step(*this, label, before, sideEffect));
    }
}

void EditHistory::beginGesture() {
    endGesture();
    gestureStart_ = present_;
}

void EditHistory::endGesture() {
    if (const SharedScene before = std::exchange(gestureStart_, nullptr)) {
        record(gestureLabel_, *before);
    }
}

void EditHistory::cancelGesture() {
    if (SharedScene before = std::exchange(gestureStart_, nullptr); before && before != present_) {
        travel_(std::move(before));
    }
}

void EditHistory::clear() {
    gestureStart_.reset();
    stack_.clear();
}

void EditHistory::markSaved() {
    if (gestureStart_) {
        beginGesture(); // what the gesture has done so far becomes a step of its own
    }
    stack_.setClean();
}

bool EditHistory::isSaved() const {
    return stack_.isClean() && (!gestureStart_ || *gestureStart_ == *present_);
}

} // namespace polhode::ui
