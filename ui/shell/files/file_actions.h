#pragma once

#include <QObject>
#include <QString>

#include <functional>
#include <iosfwd>

class QAction;
class QMenu;

namespace polhode::ui {

class Document;
class SceneView;

/// Everything that reads or writes a file, with its dialogs. A failure is shown, and leaves the
/// open scene as it was.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Document& document, SceneView& view, QWidget* window);

    /// Opens a file or "example:NAME", unless the user keeps unsaved work. Throws `InputError`.
    bool load(const QString& source);
    /// The same, but a failure is shown, and an example that is no lesson plays.
    void open(const QString& source);
    /// Offers to save modified work. False if the user would rather stay, or saving failed.
    bool mayDiscard();
    /// For work that was recovered from this time: if its file is newer, Save will ask.
    void distrustFileAfter(const QDateTime& time);
    /// Proposes a name that ends in `title`. Empty if the user cancels.
    QString askWhereToExport(const QString& title, const QString& kind, const QString& suffix);
    /// Asks so, and writes the file.
    void exportFile(const QString& title, const QString& kind, const QString& suffix,
                    const std::function<void(std::ostream&)>& write);
    void exportTable(const QString& title, const std::function<void(std::ostream&)>& write);

    /// The file's name, or else the scene's title.
    QString displayName() const;

    QAction* const newAction;
    QAction* const openAction;
    QAction* const saveAction;
    QAction* const saveAsAction;
    QAction* const packAction;
    QMenu* const newMenu;
    QMenu* const examplesMenu;

Q_SIGNALS:
    /// A short confirmation for the status bar.
    void reported(const QString& message);

private:
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    QString fileStem() const;

    Document& document_;
    SceneView& view_;
    QWidget* window_;
    QString folder_;
    bool isHandout_ = false; ///< a locked lesson as it was given out, which Save leaves alone
    QByteArray digest_;      ///< of the document's file, when it was last read or written
};

} // namespace polhode::ui
