#pragma once

#include "ui/charts/chart_picture.h"

#include <QImage>
#include <QString>

#include <functional>
#include <vector>

namespace polhode::ui {

class ChartPanel;
class Document;
class SceneView;

/// Common graphics cards draw no more pixels than this along a side.
inline constexpr int mostPictureSide = 8192;
inline constexpr int leastPictureSide = 64;

inline constexpr std::int64_t mostMovieFrames = 1'000'000;

struct PicturePlan {
    QSize size{1280, 720};
    bool withCharts = false;
};

struct MoviePlan {
    QString file;
    PicturePlan picture;
    double from = 0;
    double until = 0;
    double framesPerSecond = 30;
    double slowMotion = 1; ///< seconds of the movie for each of the run

    /// Both ends have a frame, if they are a whole number of frames apart.
    std::int64_t frameCount() const;
    double timeOf(std::int64_t frame) const;

    /// Throws `InputError`.
    void check() const;
};

/// Takes pictures of a document's view, with its charts if they are wanted.
class Studio {
public:
    /// Throws `InputError` for a size beyond the limits.
    Studio(Document& document, SceneView& view, ChartPanel& charts, const PicturePlan& plan);

    /// Of the time on show. Throws `std::runtime_error` if the view cannot be drawn.
    QImage picture();

    /// Is told the share that is done, and returns false to cancel.
    using Progress = std::function<bool(double)>;

    /// Takes the run to the time of each frame, however long that needs, and leaves it at the last.
    /// What the run has been through is filmed as it happened; a stop that lies ahead ends the
    /// movie. Returns how many frames there are, or 0 if it was cancelled. Then, and when it
    /// throws, there is no new file.
    std::int64_t film(const MoviePlan& plan, const Progress& progress);

private:
    bool await(const std::function<bool()>& goesOn);
    bool goTo(double time, double seenUntil, const std::function<bool()>& goesOn);

    Document& document_;
    SceneView& view_;
    ChartPanel& charts_;
    QSize size_;
    QSize viewSize_;
    std::vector<std::pair<ChartPicture, QRect>> chartPictures_;
};

} // namespace polhode::ui
