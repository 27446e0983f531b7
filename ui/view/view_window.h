#pragma once

#include "ui/view/gl/renderer.h"
#include "ui/view/shot.h"

#include <QOpenGLWindow>
#include <QTimer>

#include <functional>

namespace polhode::ui {

/// Hosts the renderer in a native window, which Qt need not composite with the widgets around it.
/// It draws only when asked to `update`, and refines a picture that then stays still.
class ViewWindow : public QOpenGLWindow {
    Q_OBJECT

public:
    /// `onScreen` gives the shot that fills the window.
    ViewWindow(std::function<Shot()> onScreen, std::function<DrawList(const Shot&)> compose);
    ~ViewWindow() override;

    /// Whether this display can give an OpenGL 3.3 core context.
    static bool isSupported();

    /// A new picture at full quality. Null if it cannot be drawn.
    QImage picture(const Shot& shot);

Q_SIGNALS:
    void failed(const QString& reason);

protected:
    void paintGL() override;

private:
    bool drawInto(unsigned framebuffer, const Shot& shot, Quality quality);

    std::function<Shot()> onScreen_;
    std::function<DrawList(const Shot&)> compose_;
    std::unique_ptr<Renderer> renderer_;
    QualityGovernor governor_;
    QTimer stillness_;
    bool refining_ = false;
    bool broken_ = false;
};

} // namespace polhode::ui
