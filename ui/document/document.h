#pragma once

#include "physics/scene/scene.h"

#include <QObject>
#include <QString>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

class QUndoStack;

namespace polhode::ui {

class Experiment;
class Measurements;
class Run;

enum class SpinUnit { Rpm, RadiansPerSecond };

/// Gravity and a floor.
Scene newScene();

/// Whether every round of two scenes goes the same way.
bool playAlike(const Scene& first, const Scene& second);

/// The open scene, with its selection, its undo history and the run that follows from it.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts with a new scene: gravity and a floor.
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    const Scene& scene() const;
    Run& run() const;
    Measurements& measurements() const { return *measurements_; }
    Experiment& experiment() const { return *experiment_; }
    QUndoStack& undoStack() const;

    /// Replaces everything, and leaves the run paused at time 0. `path` is empty for a scene that
    /// has no file. Throws `InputError`, and then nothing has changed.
    void load(Scene scene, const QString& path = {});

    /// The scene with its experiment, for that file; with none, its paths are absolute.
    Scene withExperiment(const QString& file) const;
    /// Writes those, to be seen from `camera` if one is given. Throws `std::runtime_error`.
    void save(const QString& path, const std::optional<CameraSettings>& camera = {});
    const QString& path() const;
    bool isModified() const;

    /// Makes one undo step of whatever `change` does to a copy of the scene, and applies it to the
    /// run. Throws `InputError` if the result is not a valid scene, and then nothing has changed.
    void edit(const QString& label, const std::function<void(Scene&)>& change);

    /// For a control that has no place of its own to say why its edit was refused.
    void attempt(const QString& failure, const std::function<void()>& edits);

    /// Edits between `beginGesture` and `endGesture` merge into one undo step.
    void beginGesture();
    void endGesture();
    /// Takes back the edits of the open gesture.
    void cancelGesture();

    /// Makes the state on show the scene, as one undo step, and resets. Throws `InputError`.
    void startFromHere();

    /// The round of the match that the run plays, and that a reset repeats; 0 is the scene as
    /// written. An edit at time 0 goes back to 0, so that the view shows what was edited.
    int round() const { return round_; }
    /// Resets to the start of a round. The scene and its undo history stay as they are. Throws
    /// `InputError`, and then nothing has changed.
    void setRound(int round);

    /// An id that nothing in this document has ever had.
    Id freshId();

    const std::vector<Id>& selection() const;
    void select(std::vector<Id> ids);

    /// How the user likes to read spin.
    SpinUnit spinUnit() const;
    void setSpinUnit(SpinUnit unit);

Q_SIGNALS:
    /// Another scene was opened. `sceneChanged` and `selectionChanged` follow.
    void loaded();
    void saved();
    void sceneChanged();
    void selectionChanged();
    /// The path or the modified mark may have changed.
    void fileStateChanged();
    void spinUnitChanged();
    void roundChanged();
    /// From `attempt`.
    void refused(const QString& failure, const QString& reason);

private:
    class Change;

    void addExperimentParts();
    void setScene(std::shared_ptr<const Scene> scene);
    int roundAfterEdit(const Scene& edited) const;
    void record(const QString& label, const Scene& before);

    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<Run> run_;
    std::unique_ptr<QUndoStack> undoStack_;
    Measurements* measurements_;
    Experiment* experiment_;
    std::shared_ptr<const Scene> gestureStart_; ///< null outside a gesture
    QString gestureLabel_;
    std::vector<Id> selection_;
    Id nextId_ = Id::FirstThing;
    QString path_;
    SpinUnit spinUnit_ = SpinUnit::Rpm;
    int round_ = 0;
};

} // namespace polhode::ui
