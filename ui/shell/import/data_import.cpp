#include "ui/shell/import/data_import.h"

#include "physics/core/error.h"
#include "ui/document/document.h"
#include "ui/kit/actions.h"
#include "ui/kit/file_drop.h"
#include "ui/measure/import_dialog.h"
#include "ui/shell/import/import_dialogs.h"
#include "ui/table_files/table_file.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QInputDialog>
#include <QMainWindow>
#include <QWindow>

namespace polhode::ui {
namespace {

/// Absent if the user cancels.
std::optional<int> askWhich(QWidget& window, const QString& question, const QStringList& choices) {
    QInputDialog dialog(&window);
    dialog.setWindowTitle(DataImport::tr("Import a Measurement"));
    dialog.setLabelText(question);
    dialog.setComboBoxItems(choices);
    return dialog.exec() == QDialog::Accepted
               ? std::optional(static_cast<int>(choices.indexOf(dialog.textValue())))
               : std::nullopt;
}

/// Asks what the file does not say. Absent if the user cancels.
std::optional<DataTable> readAsking(QWidget& window, const std::string& file) {
    std::vector<TablePart> parts = readTableFile(file);
    QStringList names;
    for (const TablePart& part : parts) {
        names << QString::fromStdString(part.name);
    }
    const std::optional<int> part =
        parts.size() > 1 ? askWhich(window, DataImport::tr("Which of its tables?"), names) : 0;
    if (!part) {
        return std::nullopt;
    }
    DataTable table(std::move(parts[*part].text));
    if (!table.hasUndecodedText()) {
        return table;
    }
    const QStringList encodings{"windows-1252 (Western European)",
                                "windows-1250 (Central European)",
                                "windows-1251 (Cyrillic)",
                                "windows-1253 (Greek)",
                                "windows-1254 (Turkish)",
                                "macintosh (older Macs)",
                                "Shift_JIS (Japanese)",
                                "GB18030 (Chinese)",
                                "EUC-KR (Korean)"};
    const std::optional<int> encoding = askWhich(
        window, DataImport::tr("The file is not in UTF-8. Which encoding has it?"), encodings);
    if (!encoding) {
        return std::nullopt;
    }
    parts = readTableFile(file, encodings[*encoding].section(' ', 0, 0).toStdString());
    return DataTable(std::move(parts[std::min<std::size_t>(*part, parts.size() - 1)].text));
}

} // namespace

DataImport::DataImport(Document& document, SceneView& view, QMainWindow& window)
    : QObject(&window),
      action(makeAction(this,
                        {"import-measurement",
                         tr("&Import Measurement…"),
                         {},
                         Qt::CTRL | Qt::SHIFT | Qt::Key_I,
                         tr("Draw a real recording on the charts, from a table or a workbook")})),
      document_(document), window_(window) {
    connect(action, &QAction::triggered, this, &DataImport::choose);
    window.setAcceptDrops(true);
    const auto suits = [](const QString& file) { return isTableFile(file.toStdString()); };
    connect(new FileDrop(suits, {&window, view.surface()}, this), &FileDrop::dropped, this,
            [this](const QStringList& files) {
                waiting_ << files;
                openAfterDialogs(*this, [this] { showNext(); });
            });
}

void DataImport::open(const QString& file) {
    waiting_ << file;
    showNext();
}

void DataImport::choose() {
    const QString file = askWhatToImport(
        window_, document_, tr("Import a Measurement"),
        tr("Tables (*.csv *.tsv *.txt *.dat *.log *.xlsx *.xlsm *.ods *.zip);;All files (*)"),
        folder_);
    if (!file.isEmpty()) {
        open(file);
    }
}

void DataImport::showNext() {
    while (!showing_ && !waiting_.isEmpty()) {
        const QString file = waiting_.takeFirst();
        try {
            std::optional<DataTable> table = readAsking(window_, file.toStdString());
            if (!table) {
                continue;
            }
            auto* dialog = new ImportDialog(document_, std::move(*table), file, &window_);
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

} // namespace polhode::ui
