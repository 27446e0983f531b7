#include "ui/shell/import/import_dialogs.h"

#include "ui/document/document.h"
#include "ui/kit/typing.h"

#include <QApplication>
#include <QFileDialog>
#include <QTimer>

namespace polhode::ui {

QString askWhatToImport(QWidget& window, const Document& document, const QString& caption,
                        const QString& filters, QString& folder) {
    commitTyping();
    QFileDialog dialog(&window, caption,
                       folder.isEmpty() ? QFileInfo(document.path()).path() : folder, filters);
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    folder = dialog.directory().path();
    return dialog.selectedFiles().constFirst();
}

void openAfterDialogs(QObject& context, std::function<void()> open) {
    constexpr int retryMilliseconds = 100;
    const int wait = QApplication::activeModalWidget() != nullptr ? retryMilliseconds : 1;
    QTimer::singleShot(wait, &context, [&context, open = std::move(open)] {
        if (QApplication::activeModalWidget() != nullptr) {
            openAfterDialogs(context, open);
        } else {
            open();
        }
    });
}

} // namespace polhode::ui
