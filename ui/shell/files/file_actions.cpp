#include "ui/shell/files/file_actions.h"

#include "physics/core/error.h"
#include "physics/io/atomic_file.h"
#include "physics/io/scene_assets.h"
#include "physics/scene/lesson.h"
#include "resources/examples/examples.h"
#include "ui/document/document.h"
#include "ui/document/new_scene.h"
#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/kit/file_dialogs.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/typing.h"
#include "ui/view/scene_view.h"

#include <QAbstractButton>
#include <QAction>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>

#include <exception>
#include <utility>

namespace polhode::ui {

namespace {

const QLatin1String exampleScheme("example:");
const QLatin1String sceneSuffix("polhode");

FileKind sceneFiles() {
    return {FileActions::tr("Scenes"), sceneSuffix, true};
}

/// Empty if it cannot be read.
QByteArray digestOfFile(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool read =
        QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return read ? hash.result() : QByteArray();
}

} // namespace

FileActions::FileActions(Document& document, SceneView& view, QWidget* window)
    : QObject(window), newAction(makeAction(this, {"new", tr("&3D Scene"), "new", QKeySequence::New,
                                                   tr("Start a new scene in three dimensions")})),
      openAction(
          makeAction(this, {"open", tr("&Open…"), "open", QKeySequence::Open, tr("Open a scene")})),
      saveAction(makeAction(
          this, {"save", tr("&Save"), "save", QKeySequence::Save, tr("Save the scene")})),
      saveAsAction(makeAction(this, {"save-as",
                                     tr("Save &As…"),
                                     {},
                                     Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                                     tr("Save the scene under another name")})),
      packAction(makeAction(
          this, {.name = "pack",
                 .text = tr("&Pack Models and Textures"),
                 .tip = tr("Take them into the scene, so that one file can be mailed")})),
      newMenu(new QMenu(tr("&New"), window)), examplesMenu(new QMenu(tr("&Examples"), window)),
      document_(document), view_(view), window_(window) {
    const auto offerNew = [this](QAction* action, SceneKind kind) {
        newMenu->addAction(action);
        connect(action, &QAction::triggered, this, [this, kind] {
            if (mayDiscard()) {
                document_.load(newScene(kind));
            }
        });
    };
    offerNew(newAction, SceneKind::Spatial);
    offerNew(makeAction(this, {"new-2d",
                               tr("&2D Scene"),
                               {},
                               Qt::CTRL | Qt::SHIFT | Qt::Key_N,
                               tr("Start a new scene in an upright plane")}),
             SceneKind::Planar);
    offerNew(makeAction(this, {.name = "new-space",
                               .text = tr("&Space"),
                               .tip = tr("Start with an empty plane in which masses attract")}),
             SceneKind::Space);
    offerNew(makeAction(this, {.name = "new-battle",
                               .text = tr("&Battle"),
                               .tip = tr("Start with two tops in a stadium")}),
             SceneKind::Battle);
    newMenu->setIcon(newAction->icon());
    newMenu->menuAction()->setToolTip(tr("Start a new scene: 3D, 2D, space or a battle"));
    connect(openAction, &QAction::triggered, this,
            [this] { open(askWhatToOpen(window_, tr("Open a Scene"), sceneFiles(), folder_)); });
    for (const auto signal : {&Document::loaded, &Document::saved}) {
        connect(&document, signal, this, [this] { digest_ = digestOfFile(document_.path()); });
    }
    connect(packAction, &QAction::triggered, this, [this] {
        document_.attempt(tr("The scene could not be packed."), [this] {
            Scene packed = document_.scene();
            packAssets(packed);
            document_.restore(tr("Pack models and textures"), std::move(packed), throwRefusal);
            Q_EMIT reported(tr("Once it is saved, the scene needs no other file."));
        });
    });
    connect(saveAction, &QAction::triggered, this, &FileActions::save);
    connect(saveAsAction, &QAction::triggered, this, &FileActions::saveAs);

    examplesMenu->menuAction()->setToolTip(tr("Open an example and play it"));
    for (const Topic& topic : topics()) {
        QMenu* menu = examplesMenu->addMenu(menuText(QString::fromStdString(topic.title)));
        for (const Example& example : topic.examples) {
            const QString source = exampleScheme + QString::fromStdString(example.name);
            const QString title = menuText(QString::fromStdString(example.title));
            menu->addAction(example.isLesson ? tr("Lesson: %1").arg(title) : title, this,
                            [this, source] { open(source); })
                ->setObjectName(source);
        }
    }
    connect(&document, &Document::loaded, this, [this] {
        isHandout_ = isLocked(document_.scene()) && !document_.scene().view.lesson->isOwnCopy;
    });
    // Whoever unlocks it is its author.
    connect(&document, &Document::sceneChanged, this,
            [this] { isHandout_ = isHandout_ && isLocked(document_.scene()); });
}

bool FileActions::load(const QString& source) {
    const bool isExample = source.startsWith(exampleScheme);
    const QFileInfo file(source);
    Scene scene = openScene(source.toStdString());
    if (!mayDiscard()) {
        return false;
    }
    if (!isExample && file == QFileInfo(document_.path())) {
        // The answer may have been to save over this very file.
        scene = openScene(source.toStdString());
    }
    try {
        document_.load(std::move(scene), isExample ? QString() : file.absoluteFilePath());
    } catch (const InputError& error) {
        throw error.within(source.toStdString());
    }
    if (!isExample) {
        folder_ = file.absolutePath();
    }
    return true;
}

bool FileActions::mayDiscard() {
    commitTyping();
    if (!document_.isModified()) {
        return true;
    }
    QMessageBox box(QMessageBox::Question, tr("Unsaved Changes"),
                    tr("Save the changes to “%1”?").arg(displayName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::distrustFileAfter(const QDateTime& time) {
    if (QFileInfo(document_.path()).lastModified() > time) {
        digest_.clear();
    }
}

void FileActions::exportTable(const QString& title,
                              const std::function<void(std::ostream&)>& write) {
    exportFile(title, tr("Tables"), "csv", write);
}

QString FileActions::askWhereToExport(const QString& title, const QString& kind,
                                      const QString& suffix) {
    return askWhereToSave(window_, tr("Export as %1").arg(suffix.toUpper()), {kind, suffix},
                          folder_, fileStem() + '-' + asFileName(title));
}

void FileActions::exportFile(const QString& title, const QString& kind, const QString& suffix,
                             const std::function<void(std::ostream&)>& write) {
    const QString path = askWhereToExport(title, kind, suffix);
    if (path.isEmpty()) {
        return;
    }
    try {
        AtomicFile file(path.toStdString());
        write(file.stream());
        file.commit();
        Q_EMIT reported(tr("Exported %1").arg(path));
    } catch (const std::exception& error) {
        showError(window_, tr("The file could not be exported."), error.what());
    }
}

QString FileActions::displayName() const {
    if (!document_.path().isEmpty()) {
        return QFileInfo(document_.path()).fileName();
    }
    const std::string& title = document_.scene().title;
    return title.empty() ? tr("Untitled") : QString::fromStdString(title);
}

void FileActions::open(const QString& source) {
    if (source.isEmpty()) {
        return;
    }
    try {
        // A lesson waits until its question has been read.
        if (load(source) && source.startsWith(exampleScheme) && !document_.scene().view.lesson) {
            document_.run().play();
        }
    } catch (const std::exception& error) {
        showError(window_, tr("The scene could not be opened."), error.what());
    }
}

bool FileActions::save() {
    const QString path = document_.path();
    if (path.isEmpty() || isHandout_) {
        return saveAs();
    }
    const QByteArray now = digestOfFile(path);
    if (now.isEmpty() || now == digest_) {
        return saveTo(path);
    }
    QMessageBox box(
        QMessageBox::Warning, tr("Changed on Disk"),
        tr("“%1” has been changed by something else. Replace it, and lose those changes?")
            .arg(displayName()),
        QMessageBox::Yes | QMessageBox::No | QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Yes)->setText(tr("&Replace"));
    box.button(QMessageBox::No)->setText(tr("Save &As…"));
    box.setDefaultButton(QMessageBox::No);
    const int answer = box.exec();
    return answer == QMessageBox::Yes ? saveTo(path) : answer == QMessageBox::No && saveAs();
}

bool FileActions::saveAs() {
    const QString path = askWhereToSave(
        window_, isHandout_ ? tr("Save Your Own Copy") : tr("Save the Scene"), sceneFiles(),
        folder_, isHandout_ ? tr("%1-my-copy").arg(fileStem()) : fileStem());
    return !path.isEmpty() && saveTo(path);
}

bool FileActions::saveTo(const QString& path) {
    commitTyping();
    try {
        if (isHandout_) {
            document_.edit(
                tr("Make it my own copy"),
                [](Scene& scene) { scene.view.lesson->isOwnCopy = true; }, throwRefusal);
        }
        document_.save(path, view_.cameraSettings());
        isHandout_ = false;
        Q_EMIT reported(tr("Saved %1").arg(path));
        return true;
    } catch (const std::exception& error) {
        showError(window_, tr("The scene could not be saved."), error.what());
        return false;
    }
}

QString FileActions::fileStem() const {
    return document_.path().isEmpty() ? asFileName(displayName())
                                      : QFileInfo(document_.path()).completeBaseName();
}

} // namespace polhode::ui
