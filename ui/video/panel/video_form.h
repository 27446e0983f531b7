#pragma once

#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QToolButton;

namespace polhode::ui {

class QuantityEntry;
class ReasonLabel;
class VideoSession;
class VideoTools;
struct VideoWork;

/// The settings under a video: its rate and its body, and a row for the tool in hand.
class VideoForm : public QWidget {
    Q_OBJECT

public:
    VideoForm(VideoSession& session, VideoTools& tools);

private:
    QWidget* makeSpinRow();
    QWidget* makePointRow();
    QWidget* makeScaleRow();
    QWidget* makeAxesRow();
    void commitRate();
    void commitLength();
    void refresh();
    void listBodies();
    void showAliases(const VideoWork& work);
    void showPoints(const VideoWork& work);

    VideoSession& session_;
    VideoTools& tools_;
    ReasonLabel* reason_;
    QuantityEntry* rate_;
    QuantityEntry* length_;
    QuantityEntry* near_;
    QComboBox* body_;
    QComboBox* side_;
    QComboBox* alias_;
    QComboBox* points_;
    QToolButton* remove_;
    std::array<QCheckBox*, 3> charted_{};
    std::array<QWidget*, 4> rows_{}; ///< in the order of the tools
};

} // namespace polhode::ui
