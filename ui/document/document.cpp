#include "ui/document/document.h"

#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"
#include "physics/scene/validate.h"
#include "ui/document/colors.h"
#include "ui/document/editing/edit_rules.h"
#include "ui/document/experiment/document_parts.h"
#include "ui/document/experiment/experiment.h"
#include "ui/document/experiment/measurements.h"
#include "ui/document/new_scene.h"
#include "ui/document/run.h"

#include <utility>

namespace polhode::ui {

void throwRefusal(const InputError& refusal) {
    throw refusal;
}

Document::Document(QObject* parent)
    : QObject(parent), scene_(std::make_shared<const Scene>(newScene())),
      run_(std::make_unique<Run>(scene_)),
      history_(std::make_unique<EditHistory>(scene_,
                                             [this](auto scene) { setScene(std::move(scene)); })),
      selection_(new Selection(*this)), units_(new DisplayUnits(this)),
      measurements_(new Measurements(this)), experiment_(new Experiment(this)),
      nextId_(nextId(*scene_)) {
    addDocumentParts(*this);
    connect(experiment_, &Experiment::modifiedSet, this, &Document::fileStateChanged);
    connect(&undoStack(), &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

Document::~Document() = default;

void Document::load(Scene scene, const QString& path) {
    validate(scene);
    loadAssets(scene, path.toStdString());
    const std::shared_ptr<const std::string> experiment = std::exchange(scene.experiment, nullptr);
    auto shared = std::make_shared<const Scene>(std::move(scene));
    run_->setStart(shared, 0);

    scene_ = std::move(shared);
    selection_->assign({});
    nextId_ = std::max(nextId_, nextId(*scene_));
    path_ = path;
    history_->clear();
    run_->beginAfresh();
    Q_EMIT loaded();
    Q_EMIT run_->roundChanged();
    Q_EMIT sceneChanged();
    Q_EMIT selection_->changed();
    if (const QStringList faults = experiment_->open(experiment); !faults.isEmpty()) {
        Q_EMIT refused(tr("Some results could not be read. Saving does not lose them."),
                       path + ": " + faults.join('\n'));
    }
}

Scene Document::withExperiment(const QString& file) const {
    Scene whole = *scene_;
    pinColors(whole);
    whole.experiment = experiment_->text(file);
    return whole;
}

void Document::save(const QString& path, const std::optional<CameraSettings>& camera) {
    Scene written = withExperiment(path);
    if (camera) {
        written.view.camera = camera;
    }
    writeSceneFile(written, path.toStdString());
    path_ = path;
    history_->markSaved();
    Q_EMIT saved();
    experiment_->setModified(false);
}

bool Document::isModified() const {
    return !history_->isSaved() || experiment_->isModified();
}

bool Document::edit(const QString& label, const std::function<void(Scene&)>& change,
                    const OnRefusal& onRefusal) {
    const auto make = [&] {
        Scene edited = *scene_;
        change(edited);
        completeEdit(*scene_, edited);
        return edited;
    };
    return commit(label, make, onRefusal);
}

bool Document::editFrom(const Scene& basis, const QString& label, Scene edited,
                        const OnRefusal& onRefusal) {
    const auto make = [&] {
        completeEdit(basis, edited);
        return std::move(edited);
    };
    return commit(label, make, onRefusal);
}

bool Document::restore(const QString& label, Scene scene, const OnRefusal& onRefusal,
                       const SideEffect& sideEffect) {
    if (sideEffect) {
        endGesture();
    }
    return commit(label, [&] { return std::move(scene); }, onRefusal, sideEffect);
}

bool Document::commit(const QString& label, const std::function<Scene()>& make,
                      const OnRefusal& onRefusal, const SideEffect& sideEffect) {
    const std::shared_ptr<const Scene> before = scene_;
    try {
        Scene after = make();
        if (sideEffect || after != *before) {
            admitScene(after, path_.toStdString());
            requireUnlocked(*before, after);
            setScene(std::make_shared<const Scene>(std::move(after)));
            if (sideEffect) {
                sideEffect(UndoWay::Forward);
            }
            history_->record(label, *before, sideEffect);
        }
        return true;
    } catch (const InputError& refusal) {
        (onRefusal ? onRefusal : refusalAs(tr("This change cannot be made.")))(refusal);
        return false;
    }
}

OnRefusal Document::refusalAs(const QString& failure) {
    return [this, failure](const InputError& refusal) {
        Q_EMIT refused(failure, QString::fromUtf8(refusal.what()));
    };
}

void Document::attempt(const QString& failure, const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& refusal) {
        refusalAs(failure)(refusal);
    }
}

Id Document::freshId() {
    return std::exchange(nextId_, Id{static_cast<std::uint32_t>(nextId_) + 1});
}

void Document::setScene(std::shared_ptr<const Scene> scene) {
    const int round = run_->round();
    run_->setStart(scene, run_->roundAfterEdit(*scene));
    scene_ = std::move(scene);
    nextId_ = std::max(nextId_, nextId(*scene_));
    // No listener may find a selected thing that is gone.
    const bool deselected = selection_->assign(selection_->ids());
    if (run_->round() == round) {
        run_->followStart();
    } else {
        run_->reset();
        Q_EMIT run_->roundChanged();
    }
    Q_EMIT sceneChanged();
    if (deselected) {
        Q_EMIT selection_->changed();
    }
    Q_EMIT fileStateChanged();
}

} // namespace polhode::ui
