#include "ui/kit/file_dialogs.h"

#include "ui/kit/actions.h"
#include "ui/kit/typing.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace polhode::ui {
namespace {

struct FileWords {
    Q_DECLARE_TR_FUNCTIONS(FileDialogs)
};

QString pathChosenIn(QFileDialog& dialog, QString& folder) {
    commitTyping();
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QString path = dialog.selectedFiles().constFirst();
    folder = QFileInfo(path).absolutePath();
    return path;
}

QString filtersOf(const FileKind& kind) {
    return QString("%1 (*.%2);;%3").arg(kind.name, kind.suffix, FileWords::tr("All files (*)"));
}

} // namespace

QString asFileName(const QString& text) {
    static const QRegularExpression gaps("[^\\p{L}\\p{N}]+");
    return text.toLower().split(gaps, Qt::SkipEmptyParts).join('-');
}

QString askWhatToOpen(QWidget* parent, const QString& caption, const FileKind& kind,
                      QString& folder) {
    QFileDialog dialog(parent, caption, folder, filtersOf(kind));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return pathChosenIn(dialog, folder);
}

QString askWhereToSave(QWidget* parent, const QString& caption, const FileKind& kind,
                       QString& folder, const QString& proposal) {
    QFileDialog dialog(parent, caption, folder, filtersOf(kind));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(kind.suffix);
    dialog.selectFile(proposal + '.' + kind.suffix);
    QString path = pathChosenIn(dialog, folder);
    // The dialog takes the 3 of "ramp mu 0.3" for a suffix.
    static const QRegularExpression trueSuffix(R"(\.[A-Za-z][A-Za-z0-9]*$)");
    if (!path.isEmpty() && !path.endsWith('.' + kind.suffix, Qt::CaseInsensitive) &&
        !QFileInfo::exists(path) && (kind.needsSuffix || !path.contains(trueSuffix))) {
        path += '.' + kind.suffix;
        if (QFileInfo::exists(path) && !confirm(parent, FileWords::tr("Replace the File"),
                                                FileWords::tr("“%1” already exists. Replace it?")
                                                    .arg(QFileInfo(path).fileName()))) {
            return {};
        }
    }
    return path;
}

} // namespace polhode::ui
