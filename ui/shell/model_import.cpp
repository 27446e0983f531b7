#include "ui/shell/model_import.h"

#include "physics/geometry/shape_bounds.h"
#include "physics/io/model_file.h"
#include "ui/document/document.h"
#include "ui/document/icons.h"
#include "ui/document/pictures.h"
#include "ui/document/shown_text.h"
#include "ui/document/typing.h"
#include "ui/shell/actions.h"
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

/// Few things on a laboratory bench are longer, and few models in millimetres are shorter.
constexpr double largestLikelyMetres = 5;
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
                               tr("Add a body from an OBJ, STL, PLY or glTF file")})),
      document_(document), view_(view), window_(window) {
    connect(action, &QAction::triggered, this, &ModelImport::choose);
    connect(&document, &Document::sceneChanged, this, &ModelImport::showWarnings);
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    if (QWindow* surface = view.surface()) {
        surface->installEventFilter(this);
    }
}

void ModelImport::choose() {
    commitTyping();
    const QString start = folder_.isEmpty() ? QFileInfo(document_.path()).path() : folder_;
    QFileDialog dialog(&window_, tr("Import a Model"), start,
                       tr("Models (*.obj *.stl *.ply *.gltf *.glb)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() == QDialog::Accepted) {
        folder_ = dialog.directory().path();
        add(dialog.selectedFiles().constFirst());
    }
}

void ModelImport::add(const QString& file) {
    try {
        const QFileInfo info(file);
        const std::string path = info.absoluteFilePath().toStdString();
        Body body{.id = document_.freshId(),
                  .name = uniqueName(document_.scene(), info.completeBaseName().toStdString()),
                  .shape = Mesh{path, 1, std::make_shared<const MeshData>(readModelFile(path))},
                  .rigidbody = Rigidbody{}};
        const Bounds bounds = boundsOf(body.shape);
        CameraSettings camera = view_.cameraSettings();
        body.pose.position = camera.target - bounds.center();
        body.pose.position.z() = 0 - bounds.min().z();
        document_.edit(tr("Import %1").arg(info.fileName()),
                       [&](Scene& scene) { scene.bodies.push_back(body); });
        document_.select({body.id});

        const double length = bounds.sizes().maxCoeff();
        if (2 * length > camera.distance) {
            camera.target = body.pose.toWorld(bounds.center());
            camera.distance = 3 * length;
            view_.setCameraSettings(camera);
        }
        const QString size = tr("%1 is %2 m long.").arg(info.fileName(), QString::number(length));
        Q_EMIT reported(length > largestLikelyMetres
                            ? tr("%1 If it was drawn in millimetres, set Scale to 0.001.").arg(size)
                            : size);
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
        connect(warning_, &QToolButton::clicked, this, [this] {
            showError(&window_, tr("Some bodies are drawn without their textures."),
                      pictureWarnings(document_.scene()).join('\n'));
        });
    }
    warning_->setVisible(!warnings.isEmpty());
    const QFontMetrics metrics = warning_->fontMetrics();
    warning_->setText(menuText(metrics.elidedText(
        warnings.value(0), Qt::ElideMiddle, warningWidthInLetters * metrics.averageCharWidth())));
    warning_->setToolTip(plainToolTip(warnings.join('\n')));
}

} // namespace polhode::ui
