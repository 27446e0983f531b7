#pragma once

#include "physics/scene/scene.h"

#include <QUndoStack>

#include <functional>

namespace polhode::ui {

enum class UndoWay { Forward, Back };

/// Makes or takes back a change outside the scene that belongs to an undo step.
using SideEffect = std::function<void(UndoWay)>;

/// Undo and redo for a scene. It knows edits only as the scenes before and after them.
class EditHistory {
public:
    using SharedScene = std::shared_ptr<const Scene>;

    /// `present` is the scene as it stands, and `travel` is asked to replace that.
    EditHistory(const SharedScene& present, std::function<void(SharedScene)> travel);
    ~EditHistory();

    QUndoStack& stack() { return stack_; }

    /// Notes an edit that has been made. It is an undo step, or else a part of the open gesture.
    /// One with a side effect must be made outside a gesture.
    void record(const QString& label, const Scene& before, const SideEffect& sideEffect = {});

    void beginGesture();
    void endGesture();
    void cancelGesture();

    void clear();
    void markSaved();
    bool isSaved() const;

private:
    class Step;

    const SharedScene& present_;
    std::function<void(SharedScene)> travel_;
    QUndoStack stack_;
    SharedScene gestureStart_; ///< null outside a gesture
    QString gestureLabel_;
};

} // namespace polhode::ui
