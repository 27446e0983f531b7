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
/// the status bar while one of the scene's textures is missing.
class ModelImport : public QObject {
    Q_OBJECT

public:
    ModelImport(Document& document, SceneView& view, QMainWindow& window);

    /// Adds a body that rests on z = 0, where the camera looks. A failure is shown.
    void add(const QString& file);

    QAction* const action;

Q_SIGNALS:
    void reported(const QString& message);
    void sceneDropped(const QString& file);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void choose();
    void showWarnings();

    Document& document_;
    SceneView& view_;
    QMainWindow& window_;
    QToolButton* warning_ = nullptr;
    QString folder_;
};

} // namespace polhode::ui
