#pragma once

#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace polhode::ui {

class Document;
class SceneView;
class VideoPanel;

/// Opens a video in its panel, beside the view, from a dialog or by a drop on the window.
class VideoImport : public QObject {
    Q_OBJECT

public:
    VideoImport(Document& document, SceneView& view, QMainWindow& window);

    /// Puts the panel in its usual place. It is shown only while there is a video.
    void dock();
    void showIfAny();
    void fillMenu(QMenu& menu) const;

private:
    void choose();
    void open(const QString& file);

    Document& document_;
    QMainWindow& window_;
    VideoPanel* panel_;
    QDockWidget* dock_;
    QAction* action_;
    bool asked_ = false; ///< the video that is opening is the user's choice, and not a scene's
};

} // namespace polhode::ui
