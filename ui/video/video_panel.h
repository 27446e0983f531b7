#pragma once

#include <QWidget>

class QLabel;
class QSpinBox;
class QToolButton;

namespace polhode::ui {

class Document;
class VideoCanvas;
class VideoPlayer;
class VideoSession;
class VideoTools;
struct ActionDescription;

/// Shows a video, and measures spin and points in it.
class VideoPanel : public QWidget {
    Q_OBJECT

public:
    explicit VideoPanel(Document& document);

    VideoSession& session() const { return *session_; }
    VideoPlayer& player() const { return *player_; }
    VideoCanvas& canvas() const { return *canvas_; }
    /// Its commands, for a menu.
    const QList<QAction*>& commands() const { return commands_; }

private:
    /// Its action joins the commands.
    QToolButton* makeButton(const ActionDescription& description);
    QLayout* makeToolRow();
    QLayout* makeFrameRow();
    QWidget* makeProgressRow();
    void refresh();
    /// What was found with the tool in hand, and whether that needs the user's attention.
    std::pair<QString, bool> findings() const;
    std::pair<QString, bool> spinFindings() const;

    VideoSession* session_;
    VideoPlayer* player_;
    VideoTools* tools_;
    VideoCanvas* canvas_;
    QSpinBox* frame_;
    QLabel* findings_;
    QList<QAction*> commands_;
    QAction* holdStill_ = nullptr;
    QAction* simulation_ = nullptr;
    QAction* close_ = nullptr;
};

} // namespace polhode::ui
