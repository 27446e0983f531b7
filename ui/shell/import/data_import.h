#pragma once

#include <QObject>
#include <QStringList>

class QAction;
class QMainWindow;

namespace polhode::ui {

class Document;
class SceneView;

/// Brings measurements onto the charts, from a dialog or by a drop on the window.
class DataImport : public QObject {
    Q_OBJECT

public:
    DataImport(Document& document, SceneView& view, QMainWindow& window);

    /// Queues the file to be shown in an `ImportDialog`, or shows why it cannot be read. Does not
    /// wait for an answer.
    void open(const QString& file);

    QAction* const action;

Q_SIGNALS:
    void reported(const QString& message);

private:
    void choose();
    void showNext();

    Document& document_;
    QMainWindow& window_;
    QStringList waiting_;
    bool showing_ = false;
    QString folder_;
};

} // namespace polhode::ui
