#pragma once

#include "ui/view/overlays/overlays.h"
#include "ui/view/overlays/strobes.h"
#include "ui/view/shot.h"
#include "ui/view/soft_body/soft_stage.h"
#include "ui/view/stage/mark_stage.h"

#include <QElapsedTimer>

namespace polhode::ui {

class Document;
class Legends;

/// Decides what is in the picture of a document. It knows nothing of OpenGL.
class Composer {
public:
    explicit Composer(const Document& document) : document_(document) {}

    DrawList compose(const Shot& shot, const ViewTheme& theme);

    Overlays overlays;
    BodyView bodyView = BodyView::Solid;
    Sketch handles; ///< the strokes and labels that the tool can be taken by
    Sketch sketch;

private:
    void expose(double time);
    void addGhosts(DrawList& list, const Camera& camera, const ViewTheme& theme);
    void addLegends(DrawList& list, const Frame& frame, const Legends& legends) const;

    const Document& document_;
    Stage stage_;
    Stage ghostStage_;
    SoftStage softStage_;
    SoftStage softGhostStage_;
    Frame ghosts_;
    MarkStage marks_;
    StrobeStage strobes_;
    Exposure exposure_;
    double shownTime_ = 0;
    QElapsedTimer sinceShown_;
};

} // namespace polhode::ui
