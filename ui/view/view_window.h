#pragma once

#include "ui/view/gl/renderer.h"
#include "ui/view/shot.h"

#include <QOpenGLWindow>
#include <QTimer>

#include <functional>

namespace polhode::ui {

/// Hosts the renderer in a native window, which Qt need not composite with the widgets around it.
/// It draws only when asked to `update`, and refines a picture that then stays still. If the driver
/// loses the context, as on waking from sleep, it makes another and draws again.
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
    bool event(QEvent* event) override;
    void initializeGL() override;
    void paintGL() override;

    /// Asks the driver whether it has reset the current context. It may say so only once.
    virtual bool wasReset();

private:
    bool isContextLost();
    /// Makes the context current, or a new one if it is lost. Returns false while that fails.
    bool restoreContext();
    void dropRenderer();
    bool drawInto(unsigned framebuffer, const Shot& shot, Quality quality);
    QImage drawOffScreen(const Shot& shot);

    std::function<Shot()> onScreen_;
    std::function<DrawList(const Shot&)> compose_;
    std::unique_ptr<Renderer> renderer_;
    QualityGovernor governor_;
    QTimer stillness_;
    bool refining_ = false;
    bool lost_ = false;
    bool broken_ = false; ///< the driver has refused a shader
};

} // namespace polhode::ui
