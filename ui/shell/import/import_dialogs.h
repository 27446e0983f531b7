#pragma once

#include <QString>

#include <functional>

class QObject;
class QWidget;

namespace polhode::ui {

class Document;

/// Asks for a file that exists, and gives an empty path if the user cancels. It starts in `folder`,
/// or beside the scene if that is empty, and leaves there the folder that was chosen.
QString askWhatToImport(QWidget& window, const Document& document, const QString& caption,
                        const QString& filters, QString& folder);

/// Calls `open` later, once no modal dialog is up. A scene that was dropped with other files thus
/// opens before them, even if it first asks about unsaved work.
void openAfterDialogs(QObject& context, std::function<void()> open);

} // namespace polhode::ui
