#pragma once

#include <QString>

class QWidget;

namespace polhode::ui {

/// "Spin decay: three tips" becomes "spin-decay-three-tips".
QString asFileName(const QString& text);

struct FileKind {
    QString name; ///< "Tables"
    QString suffix;
    bool needsSuffix = false; ///< a file is given it even if its name ends in another
};

// Each starts in `folder`, and leaves there the one that was chosen. It gives an empty path if the
// user cancels.
QString askWhatToOpen(QWidget* parent, const QString& caption, const FileKind& kind,
                      QString& folder);
QString askWhereToSave(QWidget* parent, const QString& caption, const FileKind& kind,
                       QString& folder, const QString& proposal);

} // namespace polhode::ui
