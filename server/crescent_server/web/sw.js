/*! Includes Preact.

The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
var o=self;function w({text:t,language:n,deadline:a,until:e}){if(!a||!e)return t;let i=new Date(a).toLocaleString(n,{dateStyle:"medium",timeStyle:"short"});return`${t} · ${e.replace("{when}",i)}`}var f=t=>o.registration.showNotification(t.title,{body:w(t),lang:t.language,tag:t.tag,renotify:!0,icon:"/icon-192.png",badge:"/badge.png",data:t.path});async function h(t){let n=(await o.clients.matchAll({type:"window"})).filter(({frameType:i})=>i!=="nested"),a=({url:i})=>new URL(i).pathname,e=n.find(i=>a(i)===t)??n.find(i=>!/^\/(p|embed|api)\//.test(a(i)));return e?(e.postMessage({open:t}),e.focus()):o.clients.openWindow(t)}o.addEventListener("push",t=>t.data&&t.waitUntil(f(t.data.json())));o.addEventListener("notificationclick",t=>{t.notification.close(),t.waitUntil(h(t.notification.data))});var c=self,{build:s,pages:p,files:d}="<what to keep>",g=new RegExp(`^(${p})$`);async function u(){let t=await fetch("/",{cache:"no-store"});if(!(await t.clone().text()).includes(`/app-${s}.js`))throw new Error("The page is of another build.");let n=await caches.open(s);await n.addAll(Object.entries(d).map(([a,e])=>new Request(a,{integrity:`sha256-${e}`}))),await n.put("/",t),await c.skipWaiting()}async function m(){for(let t of await caches.keys())t!==s&&await caches.delete(t);await c.clients.claim()}async function r(t,n){let a=l=>caches.match(l,{cacheName:s,ignoreVary:!0}).catch(()=>null),[e,i]=await Promise.all([a(n),a("/outdated")]);return e?i?fetch(t).catch(()=>e):e:fetch(t)}c.addEventListener("install",t=>t.waitUntil(u()));c.addEventListener("activate",t=>t.waitUntil(m()));c.addEventListener("fetch",t=>{let{request:n}=t,{origin:a,pathname:e}=new URL(n.url);a!==location.origin||n.method!=="GET"||(n.mode==="navigate"&&g.test(e)?t.respondWith(r(n,"/")):Object.hasOwn(d,e)&&t.respondWith(r(n,e)))});
//# sourceMappingURL=/sw.js.map
