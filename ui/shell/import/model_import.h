#pragma once

#include <QObject>
#include <QString>

class QAction;
class QMainWindow;
class QToolButton;

namespace polhode::ui {

class Document;
class SceneView;

/// Brings models into the scene, from a dialog or by a drop on the window, and keeps a warning in
/// the status bar while one of the scene's models or textures is missing.
class ModelImport : public QObject {
    Q_OBJECT

public:
    ModelImport(Document& document, SceneView& view, QMainWindow& window);

    /// Asks how to read it, and adds a body that rests on z = 0, in view. A failure is shown.
    void add(const QString& file);

    QAction* const action;

Q_SIGNALS:
    void reported(const QString& message);
    void sceneDropped(const QString& file);

private:
    /// Empty if the user cancels.
    QString askForModel(const QString& caption);
    void choose();
    /// Asks where a missing model is, or else lists the warnings.
    void followWarning();
    void showWarnings();

    Document& document_;
    SceneView& view_;
    QMainWindow& window_;
    QToolButton* warning_ = nullptr;
    QString folder_;
};

} // namespace polhode::ui
