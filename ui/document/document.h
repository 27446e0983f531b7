#pragma once

#include "physics/scene/scene.h"

#include <QObject>
#include <QString>

#include <functional>
#include <memory>
#include <vector>

class QUndoStack;

namespace polhode::ui {

class Run;

/// The open scene, with its selection, its undo history and the run that follows from it.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts with a new scene: gravity and a floor.
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    const Scene& scene() const;
    Run& run() const;
    QUndoStack& undoStack() const;

    /// Replaces everything, and leaves the run paused at time 0. `path` is empty for a scene that
    /// has no file. Throws `InputError`, and then nothing has changed.
    void load(Scene scene, const QString& path = {});

    /// Makes one undo step of whatever `change` does to a copy of the scene, and applies it to the
    /// run. Throws `InputError` if the result is not a valid scene, and then nothing has changed.
    void edit(const QString& label, const std::function<void(Scene&)>& change);

    /// Edits between `beginGesture` and `endGesture` merge into one undo step.
    void beginGesture();
    void endGesture();
    /// Takes back the edits of the open gesture.
    void cancelGesture();

    /// An id that nothing in this document has ever had.
    Id freshId();

    const std::vector<Id>& selection() const;
    void select(std::vector<Id> ids);

Q_SIGNALS:
    /// Another scene was opened. `sceneChanged` and `selectionChanged` follow.
    void loaded();
    void sceneChanged();
    void selectionChanged();
};

} // namespace polhode::ui
