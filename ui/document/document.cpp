#include "ui/document/document.h"

#include "physics/core/error.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/run/present_scene.h"
#include "physics/run/rounds.h"
#include "physics/run/simulation.h"
#include "physics/scene/as_placed.h"
#include "physics/scene/validate.h"
#include "ui/document/experiment.h"
#include "ui/document/measurements.h"
#include "ui/document/run.h"
#include "ui/document/scene_patch.h"
#include "ui/document/stored_run.h"

#include <QUndoStack>

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace polhode::ui {

/// The one undo command: any edit at all, as a patch. It is pushed when its edit is already made.
class Document::Change : public QUndoCommand {
public:
    Change(Document& document, const QString& label, const Scene& before)
        : QUndoCommand(label), document_(document), patch_(before, document.scene()) {}

    void undo() override { travel(patch_.revert(recordedScene())); }

    void redo() override {
        if (std::exchange(pushed_, true)) {
            travel(patch_.apply(recordedScene()));
        }
    }

private:
    /// An open gesture's edits are not in the history yet, so moving through it drops them.
    const Scene& recordedScene() const {
        return document_.gestureStart_ ? *document_.gestureStart_ : document_.scene();
    }

    void travel(Scene scene) {
        auto shared = std::make_shared<const Scene>(std::move(scene));
        if (document_.gestureStart_) {
            document_.gestureStart_ = shared;
        }
        document_.setScene(std::move(shared));
    }

    Document& document_;
    ScenePatch patch_;
    bool pushed_ = false;
};

Scene newScene() {
    Scene scene;
    scene.bodies.push_back({.id = Id::FirstThing, .name = "floor", .shape = Plane{}});
    return scene;
}

bool playAlike(const Scene& first, const Scene& second) {
    return first.match == second.match && first.world == second.world &&
           std::ranges::equal(first.tops, second.tops, {}, &Top::id, &Top::id) &&
           (runAlike(first, second) ||
            (!first.joints.empty() &&
             runAlike(withJointsAsPlaced(first), withJointsAsPlaced(second))));
}

Document::Document(QObject* parent)
    : QObject(parent), scene_(std::make_shared<const Scene>(newScene())),
      run_(std::make_unique<Run>(Simulation(scene_))), undoStack_(std::make_unique<QUndoStack>()),
      measurements_(new Measurements(this)), experiment_(new Experiment(this)),
      nextId_(nextId(*scene_)) {
    addExperimentParts();
    connect(undoStack_.get(), &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

void Document::addExperimentParts() {
    const auto modify = [this] { experiment_->setModified(); };
    connect(experiment_, &Experiment::modifiedSet, this, &Document::fileStateChanged);
    connect(this, &Document::loaded, measurements_, &Measurements::clear);
    connect(measurements_, &Measurements::changed, this, modify);
    experiment_->addPart(
        *measurements_, "measurements",
        [this](const QString&) { return measurements_->stored(scene()); },
        [this](const Json& json) { measurements_->restore(scene(), json); });
    connect(run_.get(), &Run::keptChanged, this, [this, hadOne = false]() mutable {
        const bool hasOne = !run_->kept().samples().empty();
        if (std::exchange(hadOne, hasOne) || hasOne) {
            experiment_->setModified();
        }
    });
    experiment_->addPart(
        *run_, "kept_run", [this](const QString&) { return storedRun(scene(), run_->kept()); },
        [this](const Json& json) { run_->setKept(runIn(scene(), json, run_->budget().kept())); });
}

Document::~Document() {
    // The stack clears itself as it goes, and would signal that to a half-destroyed window.
    undoStack_->blockSignals(true);
}

const Scene& Document::scene() const {
    return *scene_;
}

Run& Document::run() const {
    return *run_;
}

QUndoStack& Document::undoStack() const {
    return *undoStack_;
}

void Document::load(Scene scene, const QString& path) {
    validate(scene);
    loadAssets(scene, path.toStdString());
    const std::shared_ptr<const std::string> experiment = std::exchange(scene.experiment, nullptr);
    auto shared = std::make_shared<const Scene>(std::move(scene));
    run_->setStart(Simulation(shared));
    scene_ = std::move(shared);
    round_ = 0;
    gestureStart_.reset();
    selection_.clear();
    nextId_ = std::max(nextId_, nextId(*scene_));
    path_ = path;
    undoStack_->clear();
    run_->reset();
    run_->clearKept();
    // A speed that suited the last scene would make this one look frozen, or over at once.
    run_->setSpeed(1);
    Q_EMIT loaded();
    Q_EMIT roundChanged();
    Q_EMIT sceneChanged();
    Q_EMIT selectionChanged();
    if (const QStringList faults = experiment_->open(experiment); !faults.isEmpty()) {
        Q_EMIT refused(tr("Some results could not be read. Saving does not lose them."),
                       path + ": " + faults.join('\n'));
    }
}

Scene Document::withExperiment(const QString& file) const {
    Scene whole = *scene_;
    whole.experiment = experiment_->text(file);
    return whole;
}

void Document::save(const QString& path, const std::optional<CameraSettings>& camera) {
    Scene written = withExperiment(path);
    if (camera) {
        written.view.camera = camera;
    }
    writeSceneFile(written, path.toStdString());
    if (gestureStart_) {
        beginGesture();
    }
    path_ = path;
    undoStack_->setClean();
    Q_EMIT saved();
    experiment_->setModified(false);
}

const QString& Document::path() const {
    return path_;
}

bool Document::isModified() const {
    return !undoStack_->isClean() || experiment_->isModified() ||
           (gestureStart_ && *gestureStart_ != *scene_);
}

void Document::edit(const QString& label, const std::function<void(Scene&)>& change) {
    const std::shared_ptr<const Scene> before = scene_;
    Scene after = *before;
    change(after);
    if (after == *before) {
        return;
    }
    dropUnknownChannels(after);
    validate(after);
    try {
        checkCharts(after);
    } catch (const InputError& error) {
        throw InputError("",
                         std::string("a chart could no longer name its channel: ") + error.what());
    }
    loadAssets(after, path_.toStdString());
    setScene(std::make_shared<const Scene>(std::move(after)));
    if (gestureStart_) {
        gestureLabel_ = label;
    } else {
        record(label, *before);
    }
}

void Document::attempt(const QString& failure, const std::function<void()>& edits) {
    try {
        edits();
    } catch (const InputError& refusal) {
        Q_EMIT refused(failure, QString::fromUtf8(refusal.what()));
    }
}

void Document::beginGesture() {
    endGesture();
    gestureStart_ = scene_;
}

void Document::endGesture() {
    if (const auto before = std::exchange(gestureStart_, nullptr)) {
        record(gestureLabel_, *before);
    }
}

void Document::cancelGesture() {
    if (auto before = std::exchange(gestureStart_, nullptr); before && before != scene_) {
        setScene(std::move(before));
    }
}

void Document::startFromHere() {
    endGesture();
    const auto frame = run_->frame();
    // While a seek is under way a recorded sample is on show, and it has no velocities of nodes.
    const auto isRecorded = [](const SoftSample& soft) { return soft.nodeVelocities.empty(); };
    if (!run_->isIdle() && std::ranges::any_of(frame->softBodies, isRecorded)) {
        const auto again = [this, asked = scene_] {
            if (scene_ == asked) {
                attempt(tr("The scene cannot start from here."), [this] { startFromHere(); });
            }
        };
        connect(run_.get(), &Run::frameChanged, this, again,
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        return;
    }
    edit(tr("Start from here"), [&](Scene& scene) { scene = startingFrom(*frame, scene); });
    setRound(0);
}

void Document::setRound(int round) {
    run_->setStart(round == 0 ? Simulation(scene_) : Simulation(sceneOfRound(*scene_, round)));
    const bool changed = std::exchange(round_, round) != round;
    run_->reset();
    if (changed) {
        Q_EMIT roundChanged();
    }
}

Id Document::freshId() {
    return std::exchange(nextId_, Id{static_cast<std::uint32_t>(nextId_) + 1});
}

const std::vector<Id>& Document::selection() const {
    return selection_;
}

void Document::select(std::vector<Id> ids) {
    std::set<Id> seen;
    std::erase_if(ids,
                  [&](Id id) { return nameOf(*scene_, id).empty() || !seen.insert(id).second; });
    if (ids != selection_) {
        selection_ = std::move(ids);
        Q_EMIT selectionChanged();
    }
}

SpinUnit Document::spinUnit() const {
    return spinUnit_;
}

void Document::setSpinUnit(SpinUnit unit) {
    if (std::exchange(spinUnit_, unit) != unit) {
        Q_EMIT spinUnitChanged();
    }
}

void Document::setScene(std::shared_ptr<const Scene> scene) {
    const int round = roundAfterEdit(*scene);
    run_->setStart(round == 0 ? Simulation(scene) : Simulation(sceneOfRound(*scene, round)));
    scene_ = std::move(scene);
    nextId_ = std::max(nextId_, nextId(*scene_));
    // No listener may find a selected thing that is gone.
    const bool deselected =
        std::erase_if(selection_, [this](Id id) { return nameOf(*scene_, id).empty(); }) > 0;
    if (std::exchange(round_, round) == round) {
        run_->followStart();
    } else {
        run_->reset();
        Q_EMIT roundChanged();
    }
    Q_EMIT sceneChanged();
    if (deselected) {
        Q_EMIT selectionChanged();
    }
    Q_EMIT fileStateChanged();
}

/// A round under way takes the edit from now on, as any run does.
int Document::roundAfterEdit(const Scene& edited) const {
    if (round_ == 0 || !edited.match) {
        return 0;
    }
    const bool underWay = !run_->isAtStart() && !run_->hasStopped();
    return underWay || playAlike(*scene_, edited) ? round_ : 0;
}

void Document::record(const QString& label, const Scene& before) {
    if (before != *scene_) {
        undoStack_->push(new Change(*this, label, before));
    }
}

} // namespace polhode::ui
