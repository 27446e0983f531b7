#include "ui/shell/import/model_import.h"

#include "physics/io/model_file.h"
#include "physics/io/scene_assets.h"
#include "physics/scene/body/stand_in.h"
#include "physics/scene/things.h"
#include "physics/shapes/shapes.h"
#include "ui/document/document.h"
#include "ui/document/pictures.h"
#include "ui/inspector/model_dialog.h"
#include "ui/kit/actions.h"
#include "ui/kit/file_drop.h"
#include "ui/kit/icons.h"
#include "ui/kit/shown_text.h"
#include "ui/shell/import/import_dialogs.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QFileInfo>
#include <QMainWindow>
#include <QStatusBar>
#include <QToolButton>
#include <QWindow>

#include <algorithm>
#include <exception>

namespace polhode::ui {
namespace {

/// Camera distances, in model lengths, between which a new model is fully in view and not too
/// small.
constexpr double nearestInLengths = 3;
constexpr double farthestInLengths = 20;
constexpr int warningWidthInLetters = 48;

} // namespace

ModelImport::ModelImport(Document& document, SceneView& view, QMainWindow& window)
    : QObject(&window),
      action(makeAction(this, {"import-model",
                               tr("&Import Model…"),
                               {},
                               Qt::CTRL | Qt::Key_I,
                               tr("Add a body from an OBJ, STL, PLY, glTF or 3MF file")})),
      document_(document), view_(view), window_(window) {
    connect(action, &QAction::triggered, this, &ModelImport::choose);
    connect(&document, &Document::sceneChanged, this, &ModelImport::showWarnings);
    window.setAcceptDrops(true);
    const auto suits = [](const QString& file) {
        return isModelFile(file.toStdString()) || file.endsWith(".polhode", Qt::CaseInsensitive);
    };
    connect(new FileDrop(suits, {&window, view.surface()}, this), &FileDrop::dropped, this,
            [this](const QStringList& files) {
                for (const QString& file : files) {
                    if (isModelFile(file.toStdString())) {
                        add(file);
                    } else {
                        Q_EMIT sceneDropped(file);
                    }
                }
            });
}

QString ModelImport::askForModel(const QString& caption) {
    return askWhatToImport(window_, document_, caption,
                           tr("Models (*.obj *.stl *.ply *.gltf *.glb *.3mf)"), folder_);
}

void ModelImport::choose() {
    if (const QString file = askForModel(tr("Import a Model")); !file.isEmpty()) {
        add(file);
    }
}

void ModelImport::followWarning() {
    const MeshData* standIn = standInOf(document_.scene());
    if (standIn == nullptr) {
        showError(&window_, tr("Some bodies are drawn without their textures."),
                  pictureWarnings(document_.scene()).join('\n'));
        return;
    }
    const std::string lost = standIn->file;
    const QString name = QFileInfo(QString::fromStdString(lost)).fileName();
    const std::string found = askForModel(tr("Find %1").arg(name)).toStdString();
    try {
        if (!found.empty()) {
            Scene mended = document_.scene();
            replaceModel(mended, lost, found);
            document_.restore(tr("Find %1").arg(name), std::move(mended), throwRefusal);
        }
    } catch (const std::exception& error) {
        showError(&window_, tr("The model could not be read."), error.what());
    }
}

void ModelImport::add(const QString& file) {
    try {
        const QFileInfo info(file);
        ModelDialog dialog(openModel(file, ModelUse::Body), ModelUse::Body, &window_);
        if (dialog.exec() != QDialog::Accepted) {
            return;
        }
        Body body = dialog.body();
        body.id = document_.freshId();
        body.name = uniqueName(document_.scene(), info.completeBaseName().toStdString());
        const Bounds bounds = boundsOf(body.shape, body.pose);
        CameraSettings camera = view_.cameraSettings();
        body.pose.position = camera.target - bounds.center();
        body.pose.position.z() = 0 - bounds.min().z();
        document_.edit(
            tr("Import %1").arg(info.fileName()),
            [&](Scene& scene) { scene.bodies.push_back(body); }, throwRefusal);
        document_.selection().set({body.id});

        const double length = bounds.sizes().maxCoeff();
        camera.target = body.pose.position + bounds.center();
        camera.distance =
            std::clamp(camera.distance, nearestInLengths * length, farthestInLengths * length);
        view_.setCameraSettings(camera);
        Q_EMIT reported(tr("Imported %1").arg(info.fileName()));
    } catch (const std::exception& error) {
        showError(&window_, tr("The model could not be imported."), error.what());
    }
}

void ModelImport::showWarnings() {
    const QStringList warnings = pictureWarnings(document_.scene());
    if (warning_ == nullptr) {
        warning_ = new QToolButton;
        warning_->setObjectName("texture-warning");
        warning_->setIcon(icon("warning"));
        warning_->setAutoRaise(true);
        warning_->setFocusPolicy(Qt::NoFocus);
        warning_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        window_.statusBar()->insertPermanentWidget(1, warning_);
        connect(warning_, &QToolButton::clicked, this, &ModelImport::followWarning);
    }
    warning_->setVisible(!warnings.isEmpty());
    const QFontMetrics metrics = warning_->fontMetrics();
    const MeshData* standIn = standInOf(document_.scene());
    const QString first =
        standIn == nullptr ? warnings.value(0)
                           : tr("Find the model %1…")
                                 .arg(QFileInfo(QString::fromStdString(standIn->file)).fileName());
    warning_->setText(menuText(metrics.elidedText(
        first, Qt::ElideMiddle, warningWidthInLetters * metrics.averageCharWidth())));
    warning_->setToolTip(plainToolTip(warnings.join('\n')));
}

} // namespace polhode::ui
