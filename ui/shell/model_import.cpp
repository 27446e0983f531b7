#include "ui/shell/model_import.h"

#include "physics/geometry/shape_bounds.h"
#include "physics/io/model_file.h"
#include "physics/io/scene_assets.h"
#include "physics/scene/stand_in.h"
#include "ui/document/document.h"
#include "ui/document/icons.h"
#include "ui/document/pictures.h"
#include "ui/document/shown_text.h"
#include "ui/document/typing.h"
#include "ui/shell/actions.h"
#include "ui/shell/model_dialog.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QDropEvent>
#include <QFileDialog>
#include <QMainWindow>
#include <QMimeData>
#include <QStatusBar>
#include <QToolButton>
#include <QWindow>

#include <algorithm>
#include <exception>

namespace polhode::ui {
namespace {

/// From between these distances, a new model is seen whole and is more than a speck.
constexpr double nearestInLengths = 3;
constexpr double farthestInLengths = 20;
constexpr int warningWidthInLetters = 48;

/// The models and scenes among what is dragged.
QStringList droppedFiles(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls()) {
        const QString file = url.toLocalFile();
        if (isModelFile(file.toStdString()) || file.endsWith(".polhode", Qt::CaseInsensitive)) {
            files << file;
        }
    }
    return files;
}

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
    window.installEventFilter(this);
    if (QWindow* surface = view.surface()) {
        surface->installEventFilter(this);
    }
}

QString ModelImport::askForModel(const QString& caption) {
    commitTyping();
    const QString start = folder_.isEmpty() ? QFileInfo(document_.path()).path() : folder_;
    QFileDialog dialog(&window_, caption, start,
                       tr("Models (*.obj *.stl *.ply *.gltf *.glb *.3mf)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    folder_ = dialog.directory().path();
    return dialog.selectedFiles().constFirst();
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
            document_.edit(tr("Find %1").arg(name),
                           [&](Scene& scene) { replaceModel(scene, lost, found); });
        }
    } catch (const std::exception& error) {
        showError(&window_, tr("The model could not be read."), error.what());
    }
}

void ModelImport::add(const QString& file) {
    try {
        const QFileInfo info(file);
        const std::string path = info.absoluteFilePath().toStdString();
        ModelDialog dialog({path, 1, std::make_shared<const MeshData>(readModelFile(path))},
                           &window_);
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
        document_.edit(tr("Import %1").arg(info.fileName()),
                       [&](Scene& scene) { scene.bodies.push_back(body); });
        document_.select({body.id});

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

bool ModelImport::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    const QStringList files = droppedFiles(*drop->mimeData());
    if (files.isEmpty()) {
        return false;
    }
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (type == QEvent::Drop) {
        // Later, so that no dialog holds up the program that the files came from.
        const auto take = [this, files] {
            for (const QString& file : files) {
                if (isModelFile(file.toStdString())) {
                    add(file);
                } else {
                    Q_EMIT sceneDropped(file);
                }
            }
        };
        QMetaObject::invokeMethod(this, take, Qt::QueuedConnection);
    }
    return true;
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
