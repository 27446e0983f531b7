#pragma once

#include "physics/core/error.h"
#include "physics/scene/things.h"
#include "ui/document/display_units.h"
#include "ui/document/editing/edit_history.h"
#include "ui/document/selection.h"

#include <QObject>

#include <functional>
#include <memory>

namespace polhode::ui {

class Experiment;
class Measurements;
class Run;

/// Tells the user why an edit was refused.
using OnRefusal = std::function<void(const InputError& refusal)>;

/// For a caller that catches the refusal itself, to show it in a place of its own.
[[noreturn]] void throwRefusal(const InputError& refusal);

/// The open scene and its file. Every change to the scene goes through here, and reaches the
/// selection, the undo history and the run.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts with a new scene.
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    const Scene& scene() const { return *scene_; }
    /// Stays as it is when the document is edited.
    std::shared_ptr<const Scene> snapshot() const { return scene_; }

    Selection& selection() const { return *selection_; }
    DisplayUnits& units() const { return *units_; }
    Run& run() const { return *run_; }
    Measurements& measurements() const { return *measurements_; }
    Experiment& experiment() const { return *experiment_; }
    QUndoStack& undoStack() const { return history_->stack(); }

    /// Replaces everything, and leaves the run paused at time 0. `path` is empty for a scene that
    /// has no file. Throws `InputError`, and then nothing has changed.
    void load(Scene scene, const QString& path = {});

    /// The scene with its experiment, for that file; with none, its paths are absolute.
    Scene withExperiment(const QString& file) const;

    /// Writes those, to be seen from `camera` if one is given. Throws `std::runtime_error`.
    void save(const QString& path, const std::optional<CameraSettings>& camera = {});

    const QString& path() const { return path_; }
    bool isModified() const;

    /// Makes one undo step of whatever `change` does to a copy of the scene, under the rules in
    /// edit_rules.h. If `change` or those throw `InputError`, nothing has changed, the refusal is
    /// shown, by `refused` unless `onRefusal` is given, and this returns false.
    bool edit(const QString& label, const std::function<void(Scene&)>& change,
              const OnRefusal& onRefusal = {});
    /// Likewise, for a step of a drag: `edited` was made from the earlier scene `basis`.
    bool editFrom(const Scene& basis, const QString& label, Scene edited,
                  const OnRefusal& onRefusal = {});
    /// Likewise, for a scene that must be just as given, such as the one that a study ran.
    /// A side effect is made with it, in the same undo step, even if the scene stays the same.
    bool restore(const QString& label, Scene scene, const OnRefusal& onRefusal = {},
                 const SideEffect& sideEffect = {});

    /// Shows a refusal by `refused`, under this sentence.
    OnRefusal refusalAs(const QString& failure);
    /// Does so for any `InputError` from work that is more than an edit.
    void attempt(const QString& failure, const std::function<void()>& work);

    /// Edits between `beginGesture` and `endGesture` merge into one undo step.
    void beginGesture() { history_->beginGesture(); }
    void endGesture() { history_->endGesture(); }
    /// Takes back the edits of the open gesture.
    void cancelGesture() { history_->cancelGesture(); }

    /// An id that nothing in this document has ever had.
    Id freshId();

Q_SIGNALS:
    /// Another scene was opened. `sceneChanged` and the selection's signal follow.
    void loaded();
    void saved();
    void sceneChanged();
    /// The path or the modified mark may have changed.
    void fileStateChanged();
    void refused(const QString& failure, const QString& reason);

private:
    /// Takes the scene that `make` gives as an undo step, or shows why not.
    bool commit(const QString& label, const std::function<Scene()>& make,
                const OnRefusal& onRefusal, const SideEffect& sideEffect = {});
    void setScene(std::shared_ptr<const Scene> scene);

    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<Run> run_;
    std::unique_ptr<EditHistory> history_;
    Selection* selection_;
    DisplayUnits* units_;
    Measurements* measurements_;
    Experiment* experiment_;
    Id nextId_;
    QString path_;
};

} // namespace polhode::ui
