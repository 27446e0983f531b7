#include "ui/shell/data_import.h"

#include "decoding/table_file.h"
#include "physics/core/error.h"
#include "ui/document/document.h"
#include "ui/document/typing.h"
#include "ui/measure/import_dialog.h"
#include "ui/shell/actions.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMainWindow>
#include <QMimeData>
#include <QTimer>
#include <QWindow>

namespace polhode::ui {
namespace {

QStringList droppedTables(const QMimeData& data) {
    const QStringList suffixes{"csv", "tsv", "txt", "dat"};
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (suffixes.contains(QFileInfo(url.toLocalFile()).suffix(), Qt::CaseInsensitive)) {
            files << url.toLocalFile();
        }
    }
    return files;
}

} // namespace

DataImport::DataImport(Document& document, SceneView& view, QMainWindow& window)
    : QObject(&window),
      action(
          makeAction(this, {"import-measurement",
                            tr("&Import Measurement…"),
                            {},
                            Qt::CTRL | Qt::SHIFT | Qt::Key_I,
                            tr("Draw a real recording on the charts, from a CSV or text file")})),
      document_(document), window_(window) {
    connect(action, &QAction::triggered, this, &DataImport::choose);
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    if (QWindow* surface = view.surface()) {
        surface->installEventFilter(this);
    }
}

void DataImport::open(const QString& file) {
    waiting_ << file;
    showNext();
}

void DataImport::choose() {
    commitTyping();
    const QString start = folder_.isEmpty() ? QFileInfo(document_.path()).path() : folder_;
    QFileDialog dialog(&window_, tr("Import a Measurement"), start,
                       tr("Tables (*.csv *.tsv *.txt *.dat);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() == QDialog::Accepted) {
        folder_ = dialog.directory().path();
        open(dialog.selectedFiles().constFirst());
    }
}

void DataImport::showNext() {
    while (!showing_ && !waiting_.isEmpty()) {
        const QString file = waiting_.takeFirst();
        try {
            DataTable table = readTableFile(file.toStdString());
            auto* dialog = new ImportDialog(document_, std::move(table), file, &window_);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            connect(dialog, &ImportDialog::imported, this, &DataImport::reported);
            connect(dialog, &QDialog::finished, this, [this] {
                showing_ = false;
                showNext();
            });
            showing_ = true;
            dialog->open();
        } catch (const InputError& error) {
            showError(&window_, tr("The measurement could not be imported."),
                      error.within(file.toStdString()).what());
        }
    }
}

void DataImport::showOnceFree() {
    constexpr int retryMilliseconds = 100;
    if (!showing_ && QApplication::activeModalWidget() != nullptr) {
        QTimer::singleShot(retryMilliseconds, this, &DataImport::showOnceFree);
    } else {
        showNext();
    }
}

bool DataImport::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    const QStringList files = droppedTables(*drop->mimeData());
    if (files.isEmpty()) {
        return false;
    }
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (type == QEvent::Drop) {
        // Later, so that no dialog holds up the program that the files came from, and so that a
        // scene that was dropped with them is open by then.
        waiting_ << files;
        QTimer::singleShot(1, this, &DataImport::showOnceFree);
    }
    // Scenes and models among the files are for another filter.
    return files.size() == drop->mimeData()->urls().size();
}

} // namespace polhode::ui
